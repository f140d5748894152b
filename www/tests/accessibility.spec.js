// Accessibility: screen reader announcements, focus order, reduced motion, and small and large screens.
import {
  expect,
  expectAccessible,
  getButton,
  getMapPoint,
  getNotice,
  getPanel,
  openFile,
  openMeadow,
  openSave,
  openTinyWorld,
  readTick,
  selectHare,
  test,
  World,
} from "./page.js";

const getAnnouncer = (page) => page.locator("#announcer");

test("the map, its tools, the clock and the chart are announced, and a skip link focuses the map", async ({
  page,
}) => {
  await openMeadow(page);
  await getButton(page, "Skip to the map").press("Enter");
  await expect(page.locator("#map")).toBeFocused();
  await page.keyboard.press("n");
  await expect(getAnnouncer(page)).toContainText("Hare: Resting");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await expect(getAnnouncer(page)).toHaveText(/^Tile \d+, \d+: .*Hare\.$/);
  await getButton(page, "Ultra-Food").press("Enter");
  await page.getByRole("application", { name: "with the Ultra-Food tool" }).press("Enter");
  await expect(getAnnouncer(page)).toContainText("Ultra-Food: done at");
  await getButton(page, "Step").press("Enter");
  await expect(getAnnouncer(page)).toHaveText("Tick 1");
  await page.locator(".plot").press("ArrowLeft");
  await expect(page.locator(".reading")).toContainText(", Hare 1");

  await getButton(page, "Rewind…").press("Enter");
  await page.getByRole("textbox", { name: "Tick" }).fill("7");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Kept 1")).toBeVisible();
  await page.getByRole("textbox", { name: "Tick" }).fill("0");
  await page.keyboard.press("Enter");
  await expect.poll(() => readTick(page)).toBe(0);
});

test("the tour and a lesson move the focus, and Back restores a lesson's previous world", async ({
  page,
}) => {
  await openTinyWorld(page);
  await getButton(page, "Take the tour").press("Enter");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.locator("#map")).toBeFocused();
  await getButton(page, "Lessons").click();
  await page.getByRole("button", { name: /^Camouflage/ }).press("Enter");
  await expect(page.getByRole("heading", { name: "Predict" })).toBeFocused();
  await page.getByRole("radio").first().check();
  await getButton(page, "Next").click();
  await getButton(page, "Step").click();
  await expect.poll(() => readTick(page)).toBe(1);
  for (const [name, tick] of [
    ["Next", 0],
    ["Back", 1],
    ["Start it again", 0],
  ]) {
    await getButton(page, name).click();
    await expect.poll(() => readTick(page)).toBe(tick);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  await getButton(page, "Leave the lesson").click();
  await expect(getButton(page, "Planet")).toBeFocused();
});

test("a long row of buttons is one Tab stop, with arrow key navigation inside it", {
  tag: "@chromium",
}, async ({ page }) => {
  using world = World.create({ seed: 9, width: 32, height: 24, settings: { founders: 2 } });
  await openSave(page, world);
  await getButton(page, "Terrain").click();
  await getButton(page, "Raise").press("ArrowRight");
  await expect(getButton(page, "Lower")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("slider", { name: "Size" })).toBeFocused();
  await getButton(page, "Census").click();
  const views = page.getByRole("navigation", { name: "Census views" });
  await views.getByRole("button").first().press("ArrowUp");
  await expect(views.getByRole("button").last()).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(views.locator(":focus")).toHaveCount(0);
  const legend = page.getByRole("list", { name: "Legend" }).getByRole("button");
  await legend.first().press("ArrowDown");
  await expect(legend.nth(1)).toBeFocused();
});

test("a notice times out while the world runs, and an error does not", async ({ page }) => {
  await page.addInitScript(() => {
    // Makes the notice's 15-second timeout fire immediately.
    const originalSetTimeout = setTimeout;
    window.setTimeout = (callback, delayMs, ...rest) =>
      originalSetTimeout(callback, delayMs === 15_000 ? 0 : delayMs, ...rest);
  });
  await openMeadow(page);
  await getButton(page, "Disaster").click();
  await page.mouse.click(...(await getMapPoint(page, 200)));
  await getButton(page, "Undo").click();
  await getButton(page, "Step").click();
  await expect.poll(() => readTick(page)).toBe(1);
  await expect(getNotice(page)).toContainText("Undone");
  await getButton(page, "Run").click();
  await expect(getNotice(page)).toHaveCount(0);
  await openFile(page, "bad.json", "{");
  await expect(getNotice(page)).toContainText("Could not open");
  const tick = await readTick(page);
  await expect.poll(() => readTick(page)).toBeGreaterThan(tick + 1);
  await expect(getNotice(page)).toContainText("Could not open");
});

test("with reduced motion an orgot's movement is not animated", { tag: "@chromium" }, async ({ page }) => {
  await openMeadow(page);
  await selectHare(page);
  await page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const originalPutImageData = prototype.putImageData;
    prototype.putImageData = function (...args) {
      if (this.canvas.id === "map") window.drawCount += 1;
      originalPutImageData.apply(this, args);
    };
    // The animation ends by elapsed time, so it never ends while performance.now() is almost frozen.
    let now = performance.now();
    window.freezeClock = () => (performance.now = () => (now += 1e-6));
  });
  const isMapRedrawing = () =>
    page.evaluate(async () => {
      window.drawCount = 0;
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      return window.drawCount > 0;
    });
  await page.evaluate(() => freezeClock());
  for (const [reducedMotion, tick, isAnimated] of [
    ["no-preference", 1, true],
    ["reduce", 2, false],
  ]) {
    await page.emulateMedia({ reducedMotion });
    await getButton(page, "Step").click();
    await expect.poll(() => readTick(page)).toBe(tick);
    await expect.poll(isMapRedrawing).toBe(isAnimated);
  }
});

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap's result, a notice and a dialog's main button are all in the viewport", async ({ page }) => {
    await openMeadow(page);
    await page.touchscreen.tap(...(await getMapPoint(page)));
    await expect(page.locator(".selection-card")).toContainText("its Roaming gene did not move it");
    await expect(page.locator(".selection-card")).toBeInViewport({ ratio: 1 });
    await getButton(page, "Details").tap();
    await expect(getButton(page, "Edit genome")).toBeInViewport();
    await getButton(page, "Edit genome").tap();
    await page.getByRole("slider", { name: "Persistence" }).fill("20");
    const apply = getPanel(page).getByRole("button", { name: "Species", exact: true });
    await expect(apply).toBeInViewport();
    await apply.tap();
    await expect(getNotice(page)).toBeInViewport({ ratio: 1 });
    await getButton(page, "New world").tap();
    await expect(getButton(page, "Create")).toBeInViewport({ ratio: 1 });
    // These stop a horizontal swipe from triggering the browser's Back.
    await expect(page.locator("html")).toHaveCSS("overscroll-behavior-x", "none");
    await expect(page.locator("#map")).toHaveCSS("touch-action", "none");
  });
});

test.describe("on a large screen", () => {
  test.use({ viewport: { width: 2560, height: 1440 } });

  test("the page scales by 1.5, and the chart still reads the point under the pointer", async ({ page }) => {
    await openMeadow(page);
    await expect(page.locator("body")).toHaveCSS("font-size", "20.25px");
    for (const _ of [1, 2]) await getButton(page, "Step").click();
    await expect(page.getByRole("slider", { name: "Time" })).toHaveAttribute("aria-valuenow", "2");
    await page.getByRole("slider", { name: "Time" }).hover();
    await expect(page.locator(".reading")).toContainText("At tick 2");
    const centres = await page
      .locator(".plot .rule, .scrubber > div")
      .evaluateAll((elements) =>
        elements.map((element) => element.getBoundingClientRect()).map(({ x, width }) => x + width / 2),
      );
    expect(Math.abs(centres[0] - centres[1])).toBeLessThan(2);
  });
});
