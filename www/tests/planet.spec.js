import {
  captureDownload,
  countColours,
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getMapPoint,
  getNotice,
  getPanel,
  getTab,
  openFile,
  openMeadow,
  readTick,
  selectHare,
  test,
  World,
} from "./page.js";

test("opens on a living world, with the map and the chart drawn", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByText("Click an orgot to see what it is thinking")).toBeVisible();
  const startTick = await readTick(page);
  await expect.poll(() => readTick(page)).toBeGreaterThan(startTick + 8);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  expect(await countColours(page, "#map")).toBeGreaterThan(5000);
  expect(await countColours(page, "#minimap")).toBeGreaterThan(200);
  expect(await countColours(page, "#chart")).toBeGreaterThan(100);
  await expectAccessible(page);
});

test("at any speed, and while inspected, the page's world has the same hash as the API's", async ({
  page,
}) => {
  await page.goto("./");
  await getPanel(page).getByRole("button").first().click();
  await page.getByLabel("Speed").fill("0");
  const slowStartTick = (await downloadWorld(page)).summary().tick;
  await expect.poll(() => readTick(page)).toBeGreaterThan(slowStartTick + 1);
  await page.getByLabel("Speed").fill("8");
  await expect.poll(() => readTick(page)).toBeGreaterThan(420);
  await getButton(page, "Pause").click();
  const { tick, hash } = (await downloadWorld(page)).summary();
  await getButton(page, "Step").click();
  await expect.poll(() => readTick(page)).toBe(tick + 1);
  using expectedWorld = World.create("default");
  expectedWorld.step(tick);
  expect(hash).toBe(expectedWorld.summary().hash);
});

test("a clicked orgot shows the reason for its action, and a gene edit changes its behaviour", async ({
  page,
}) => {
  await openMeadow(page);
  await selectHare(page);
  await page.mouse.click(...(await getMapPoint(page, 120, 0)));
  await expect(page.locator("#tile")).toBeVisible();
  await page.mouse.click(...(await getMapPoint(page)));
  await expect(page.locator(".explanation")).toContainText("its Roaming gene did not move it");
  await expect(page.locator(".neighbours li")).toHaveCount(7);
  await expectAccessible(page);

  await getButton(page, "Edit genome").click();
  await page.getByRole("slider", { name: "Roaming" }).fill("100");
  await expectAccessible(page);
  await getButton(page, "This orgot").click();
  await getTab(page, "Inspect").click();
  await getButton(page, "Step").click();
  await expect(page.locator(".plan [aria-current]")).toContainText("Roam");
  expect((await downloadWorld(page)).genome({ orgot: 1 }).roaming).toBe(1);
});

test("the chart shows values on hover, and exports a table, CSV and SVG", async ({ page }) => {
  await openMeadow(page);
  await page.locator("#chart").hover();
  await expect(page.getByText("At tick 0")).toBeVisible();
  await getButton(page, "Table and export").click();
  await expect(page.getByRole("row", { name: "Tick 0 1" })).toBeVisible();
  expect(String(await captureDownload(page, () => getButton(page, "Download CSV").click()))).toContain(
    "0,Hare,primary,1,1,1",
  );
  expect(String(await captureDownload(page, () => getButton(page, "Download SVG").click()))).toContain(
    "Hare",
  );
});

test("a new world comes from a preset, a seed and a size, as previewed", async ({ page }) => {
  await openMeadow(page);
  await getButton(page, "New world").click();
  await page.getByRole("radio", { name: /Islands/ }).check();
  for (const [field, text] of [
    ["Seed", "77"],
    ["Width in tiles", "10000"],
    ["Height in tiles", "40"],
  ]) {
    await page.getByRole("textbox", { name: field }).fill(text);
  }
  await expect(page.getByText("Kept 256: it must be a whole number from 8 to 2048.")).toBeVisible();
  await expect.poll(() => countColours(page, ".preview canvas")).toBeGreaterThan(100);
  await expectAccessible(page);
  await getButton(page, "Create").click();
  await expect(page.getByText("seed 77")).toBeVisible();
  expect((await downloadWorld(page)).scenario()).toMatchObject({
    name: "islands",
    seed: 77,
    width: 256,
    height: 40,
    settings: { sea: 0.66 },
  });
});

test("a file that is not a valid world gets a specific message, and the world is unchanged", async ({
  page,
}) => {
  const { hash } = await openMeadow(page);
  const files = [
    ['{"width": 10000, "height": 10000}', "limit of 2048×2048"],
    [(await downloadWorld(page)).save().slice(0, 200), "cut short"],
    ['\uFEFF{"Name": "Stray", "Level": "primary"}\r\n', "That is a species file"],
  ];
  for (const [content, message] of files) {
    await openFile(page, "file", content);
    await expect(getNotice(page)).toContainText(message);
  }
  expect((await downloadWorld(page)).summary().hash).toBe(hash);
});

test("the page works where storage throws", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", { get: () => JSON.parse("denied") }),
  );
  await openMeadow(page);
  await openFile(page, "stray.json", '{"name": "Stray", "level": "primary"}');
  await expect(getNotice(page)).toContainText("will not store it");
});
