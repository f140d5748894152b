// Links, save files, named saves and autosaves.
import { readFileSync } from "node:fs";
import decodeQR from "qr/decode.js";
import {
  captureDownload,
  Dish,
  downloadWorldHash,
  expect,
  expectAccessible,
  getButton,
  getNotice,
  openFile,
  openMeadow,
  openSave,
  openTinyWorld,
  readTick,
  test,
  World,
} from "./page.js";
import { accessStore, readSample, reopenTab, strikeAndStep, waitUntilStored } from "./storage.js";

const listLabels = (page, entries) => accessStore(page, "label/", entries);

/** Waits until the autosave holds the world that the page shows, and returns its hash. */
async function waitForAutosave(page) {
  const hash = await downloadWorldHash(page);
  await waitUntilStored(page);
  return hash;
}

test("a shared link, and its QR code, give the same world in a fresh profile", async ({ page, browser }) => {
  await openMeadow(page);
  await strikeAndStep(page);
  await getButton(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await expect(page.getByRole("textbox", { name: "Embed in a page" })).toHaveValue(
    new RegExp(`^<iframe src="${link}"`),
  );
  await expect(page.locator(".qr path")).toHaveAttribute("d", /^M/);
  await expectAccessible(page);
  const png = await page.getByRole("img", { name: "QR code" }).screenshot();
  const image = await page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      const { width, height, data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      return { width, height, data };
    },
    [...png],
  );
  expect(decodeQR(image)).toBe(link);
  await getButton(page, "Close").click();

  await using freshContext = await browser.newContext();
  const freshPage = await freshContext.newPage();
  await freshPage.goto(link);
  await expect(getNotice(freshPage)).toContainText("Paused at tick 1, where the link ends");
  expect([await downloadWorldHash(freshPage), World.fromLink(link).summary().hash]).toEqual(
    Array(2).fill(await downloadWorldHash(page)),
  );
});

test("a long link shows progress and can be cancelled, and an invalid one leaves the world unchanged", async ({
  page,
}) => {
  const { hash } = await openMeadow(page);
  using world = World.create({ width: 8, height: 8, catalogue: [] });
  world.step(400_000);
  const openLink = (link) => page.evaluate((link) => (location.hash = link), link);
  await openLink(world.link());
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await getButton(page, "Cancel").click();
  await openLink(world.link().slice(0, -9));
  await expect(getNotice(page)).toContainText("cut short");
  await openLink(world.link().replace("=1.", "=7."));
  await expect(getNotice(page)).toContainText("newer Orgot");
  // A well-formed link to a map of 10,000×10,000 tiles.
  await openLink(
    "#world=1.2.PAAAAAJs7JCrVipOTs1LLMrMV7KqVirPTCnJULIyNAACHaWM1Mz0jBIot1ZHqSQzOVvJCiiRnJ-bm5iXUqxkFR1bCwA",
  );
  await expect(getNotice(page)).toContainText("limit of 2048×2048");
  expect(await downloadWorldHash(page)).toBe(hash);
});

test("links to a far tick and to deep time show a time estimate and can be cancelled", async ({ page }) => {
  const { hash } = await openMeadow(page);
  const { farFuture, deepTime } = JSON.parse(readFileSync(new URL("long-links.json", import.meta.url)));
  for (const [link, unit] of [
    [farFuture, /hours|days/],
    [deepTime, /seconds|minutes/],
  ]) {
    await page.evaluate((link) => (location.hash = link), link);
    await expect(page.getByRole("dialog").getByText(/^About .* left$/)).toHaveText(unit);
    await getButton(page, "Cancel").click();
    await expect.poll(() => page.workers().length).toBe(1);
  }
  expect(await downloadWorldHash(page)).toBe(hash);
});

test("a link opens when its = is percent-encoded and its address has an apostrophe", async ({ page }) => {
  using world = World.create({ seed: 77, width: 8, height: 8 });
  await page.goto(`./${world.link().replace("=", "%3D")}`);
  await expect(page.getByText("seed 77")).toBeVisible();
  using otherWorld = World.create({ seed: 78, width: 8, height: 8 });
  await openFile(page, "link.txt", `https://example.org/o'brien/${otherWorld.link()}`);
  await expect(page.getByText("seed 78")).toBeVisible();
});

test("a link that is too long for Google Classroom shows a warning", async ({ page }) => {
  using world = World.create({ seed: 9, width: 8, height: 8 });
  for (let index = 1; index < 200; index++) world.command({ set: { night: Math.abs(Math.sin(index)) } });
  await openSave(page, world);
  await getButton(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("Google Classroom takes at most 2,024");
});

test("when the changes do not fit in a link, the file is offered", async ({ page }) => {
  using world = World.create({ seed: 9, width: 8, height: 8 });
  for (let index = 1; index < 1200; index++) world.command({ set: { night: Math.abs(Math.sin(index)) } });
  await openSave(page, world);
  await getButton(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("do not fit in a link");
  expect(
    World.load(await captureDownload(page, () => getButton(page, "Download the file").click())).link(),
  ).toBe(world.link());
});

test("one file holds the planet, its futures and the dish, and a named save persists in the browser", async ({
  page,
}) => {
  const file = readSample("format-3.orgot");
  const readHashes = (bytes) => [World, Dish].map((Simulation) => Simulation.load(bytes).summary().hash);
  await openTinyWorld(page);
  await openFile(page, "both.orgot", file);
  await expect(getButton(page, "Switch to future 1")).toBeVisible();
  await getButton(page, "My worlds").click();
  await page.getByLabel("A name for this world").fill("<b>Both</b>");
  await getButton(page, "Save in this browser").click();
  const entry = page.getByRole("listitem", { name: "<b>Both</b>" });
  await expect(entry).toContainText("Tick 600 · seed 5");
  expect(await entry.locator("img").evaluate((image) => image.naturalWidth)).toBe(192);
  await expectAccessible(page);

  await page.goto("about:blank");
  await openTinyWorld(page);
  await getButton(page, "My worlds").click();
  await entry.getByRole("button", { name: "Open" }).click();
  await expect.poll(() => readTick(page)).toBe(600);
  expect(readHashes(await captureDownload(page, () => getButton(page, "Save").click()))).toEqual(
    readHashes(file),
  );
  await getButton(page, "My worlds").click();
  await entry.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").last().getByRole("button", { name: "Delete" }).click();
  await expect(entry).toHaveCount(0);
});

test("two tabs are each restored after a reload, and a closed tab is restored in the next one", async ({
  page,
  context,
}) => {
  await openMeadow(page);
  await strikeAndStep(page);
  const secondTab = await context.newPage();
  await openMeadow(secondTab, { width: 30, height: 30 });
  const hashes = [await waitForAutosave(page), await waitForAutosave(secondTab)];
  for (const [index, tab] of [page, secondTab].entries()) {
    await tab.reload();
    await expect(getNotice(tab)).toContainText("Your world is back");
    expect(await waitForAutosave(tab)).toBe(hashes[index]);
  }
  expect(await downloadWorldHash(await reopenTab(secondTab))).toBe(hashes[1]);
});

test("a stored autosave opens; a truncated or newer one shows an error and is kept", async ({ page }) => {
  const [label, file] = [JSON.parse(readSample("autosave-format-1.json")), [...readSample("format-3.orgot")]];
  async function reloadWithAutosave(id, save) {
    await listLabels(page, [
      [`label/${id}`, { ...label, id }],
      [`save/${id}/planet`, save],
    ]);
    await page.addInitScript((id) => sessionStorage.setItem("orgot.autosave", id), id);
    await page.reload();
  }
  await openTinyWorld(page);
  await waitForAutosave(page);
  await reloadWithAutosave("whole", file);
  await expect.poll(() => readTick(page)).toBe(600);
  for (const [expectedMessage, save] of [
    ["cut short", file.slice(0, 500)],
    ["newer Orgot", file.with(6, 99).slice(0, 500)],
  ]) {
    await reloadWithAutosave(expectedMessage, save);
    await expect(getNotice(page)).toContainText(expectedMessage);
    expect([...(await captureDownload(page, () => getButton(page, "Download it").click()))]).toEqual(save);
  }
  expect((await listLabels(page)).map(({ id }) => id)).toContain("cut short");
});

test("when the worker fails, the world restarts with its edits and shows a notice", {
  tag: "@chromium",
}, async ({ page }) => {
  await openMeadow(page);
  await strikeAndStep(page);
  const hash = await waitForAutosave(page);
  await page
    .workers()
    .at(-1)
    .evaluate(() =>
      setTimeout(() => self.reportError(new WebAssembly.RuntimeError("Orgot ran out of memory"))),
    );
  await expect(getNotice(page)).toContainText(
    "(Orgot ran out of memory), so it went back to its checkpoint at tick 1",
  );
  expect(await downloadWorldHash(page)).toBe(hash);
});

test("replacing edits that were restored from an autosave needs confirmation", async ({ page }) => {
  await openMeadow(page);
  await strikeAndStep(page);
  await expect
    .poll(async () => (await listLabels(page)).map(({ unsaved, about }) => `${unsaved}: ${about}`).join())
    .toContain("planet: Tick 1 ");
  await page.reload();
  await expect(getNotice(page)).toContainText("Your world is back");
  await openFile(page, "other.json", Buffer.from('\uFEFF{"seed": 4, "width": 8, "height": 8}', "utf16le"));
  await getButton(page, "Replace").click();
  await expect(page.getByText("seed 4")).toBeVisible();
});

test("a changed world can be saved as it is replaced", async ({ page }) => {
  await openMeadow(page);
  await strikeAndStep(page);
  await openFile(page, "other.json", '{"seed": 4, "width": 8, "height": 8}');
  const file = await captureDownload(page, () => getButton(page, "Save, then replace").click());
  await expect(page.getByText("seed 4")).toBeVisible();
  expect(World.load(file).scenario().commands.at(-1).do.disaster.kind).toBe("meteor");
});

for (const hasSave of [false, true])
  test(`an autosave of format 1 with a link and ${hasSave ? "an older" : "no"} save downloads as one current save`, async ({
    page,
  }) => {
    await openTinyWorld(page);
    using world = World.create({ width: 9, height: 9 });
    const save = [...world.save()];
    world.command({ set: { night: 0.9 } });
    world.step(7);
    const label = {
      ...JSON.parse(readSample("autosave-format-1.json")),
      id: "closed",
      links: { planet: world.link() },
    };
    await listLabels(page, [["label/closed", label], ...(hasSave ? [["save/closed/planet", save]] : [])]);
    await getButton(page, "My worlds").click();
    const file = await captureDownload(page, () => getButton(page, "Download").click());
    expect(World.load(file).summary().hash).toBe(world.summary().hash);
  });

test("a tab that draws no frames continues to autosave", async ({ page }) => {
  await openMeadow(page);
  await page.evaluate(() => (window.requestAnimationFrame = () => {}));
  for (const tick of [1, 2, 3]) {
    await getButton(page, "Step").dispatchEvent("click");
    await expect.poll(async () => (await listLabels(page)).map(({ ticks }) => ticks.planet)).toEqual([tick]);
  }
});

test("a world that dies in a tab that draws no frames pauses", async ({ page }) => {
  const commands = [{ tick: 3, do: { paint: { brush: "remove", path: [[4, 4]], radius: 20 } } }];
  const species = [{ name: "Hare", level: "primary", genome: { leaves: 1 } }];
  using world = World.create({ seed: 9, width: 8, height: 8, catalogue: [], settings: { sea: 0 }, commands });
  world.command({ new_species: { species: species[0], founders: 2 } });
  world.command({ remove_microbes: {} });
  await openSave(page, world);
  await page.evaluate(() => (window.requestAnimationFrame = () => {}));
  await getButton(page, "Run").dispatchEvent("click");
  await expect(getNotice(page)).toContainText("so the run is paused");
  await expect
    .poll(async () => (await listLabels(page)).map(({ ticks, running }) => [ticks.planet, running]))
    .toEqual([[3, false]]);
});

test("species with the same name from two tabs are both kept", async ({ page, context }) => {
  const secondTab = await context.newPage();
  for (const tab of [page, secondTab]) await openTinyWorld(tab);
  for (const [leaves, tab] of [page, secondTab].entries()) {
    await openFile(tab, "hare.json", JSON.stringify({ name: "Hare", level: "primary", genome: { leaves } }));
    await expect(getNotice(tab)).toContainText(`${leaves ? "Hare 2" : "Hare"} has joined`);
  }
});
