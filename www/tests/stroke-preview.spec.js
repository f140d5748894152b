import { expect, getButton, getMapPoint, getNotice, openMeadow, selectHare, test } from "./page.js";

/** Returns the 24×24 pixels around a viewport point, as one string. */
const readPixelsAround = (page, [x, y]) =>
  page.locator("#map").evaluate(
    (canvas, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      return canvas
        .getContext("2d")
        .getImageData(x - box.left - 12, y - box.top - 12, 24, 24)
        .data.join();
    },
    [x, y],
  );

test("every brush is previewed while the worker is busy, and a rejected stroke's preview is erased", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const originalPostMessage = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      const send = () => originalPostMessage.apply(this, message);
      if (window.delayedSends) window.delayedSends.push(send);
      else send();
    };
  });
  await openMeadow(page);
  await selectHare(page);
  const tools = page.getByRole("group", { name: "Tools" });
  async function paintWhileBusy(buttonNames, offset) {
    for (const name of buttonNames) await getButton(tools, name).first().click();
    const point = await getMapPoint(page, offset);
    const previousPixels = await readPixelsAround(page, point);
    await page.evaluate(() => (window.delayedSends = []));
    await page.mouse.click(...point);
    await page.mouse.move(0, 0);
    await expect.poll(() => readPixelsAround(page, point), buttonNames.join(" ")).not.toBe(previousPixels);
    await page.evaluate(() => {
      const delayedSends = window.delayedSends;
      window.delayedSends = undefined;
      for (const send of delayedSends) send();
    });
    return { point, before: previousPixels };
  }
  await paintWhileBusy(["Life", "Add"], 152);
  await paintWhileBusy(["Remove"], 152);
  await paintWhileBusy(["Ultra-Food"], 304);
  for (const name of ["Raise", "Lower", "Water", "Clear", "Barrier"])
    await paintWhileBusy(["Terrain", name], -152);
  await expect(getButton(page, "Undo")).toHaveAttribute("title", "Undo the barrier");
  await expect
    .poll(async () => new Set((await readPixelsAround(page, await getMapPoint(page, -152))).split(",")).size)
    .toBeLessThan(30);

  const { point, before: previousPixels } = await paintWhileBusy(["Life", "Add"], -152);
  await expect(getNotice(page)).toContainText("can live on no free tile");
  await expect.poll(() => readPixelsAround(page, point)).toBe(previousPixels);
});

test("Follow keeps a moving orgot in the middle of the map", async ({ page }) => {
  await openMeadow(page);
  await selectHare(page);
  const readMinimapImage = () => page.locator("#minimap").evaluate((canvas) => canvas.toDataURL());
  await getButton(page, "Follow").click();
  const previousImage = await readMinimapImage();
  await getButton(page, "Life").click();
  await getButton(page, "Move").click();
  await page.mouse.click(...(await getMapPoint(page)));
  await page.mouse.click(...(await getMapPoint(page, 152)));
  await expect.poll(readMinimapImage).not.toBe(previousImage);
  await getButton(page, "Inspect").first().click();
  await page.locator("#map").press("Escape");
  await expect(page.locator("#orgot-id")).toHaveCount(0);
  await page.mouse.click(...(await getMapPoint(page)));
  await expect(page.locator("#orgot-id")).toHaveText("1");
});
