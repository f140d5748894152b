import {
  downloadCommands,
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getMapPoint,
  getNotice,
  getPanel,
  getTab,
  openMeadow,
  readTick,
  selectHare,
  test,
} from "./page.js";

test("select, edit a gene, paint and undo, by keyboard alone", async ({ page }) => {
  await openMeadow(page);
  async function tabTo(locator, key = "Tab") {
    await expect(locator).toBeVisible();
    for (
      let count = 0;
      count < 80 && !(await locator.evaluate((element) => element === document.activeElement));
      count++
    )
      await page.keyboard.press(key);
    await expect(locator).toBeFocused();
  }
  const pressKeys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo(page.locator("#map"));
  await pressKeys("n");
  await tabTo(getButton(page, "Edit genome"));
  await pressKeys("Enter");
  await tabTo(page.getByRole("slider", { name: "Roaming" }));
  await pressKeys("ArrowRight", "ArrowRight");
  await tabTo(getButton(page, "This orgot"), "Shift+Tab");
  await pressKeys("Enter");
  await tabTo(getButton(page, "Ultra-Food"), "Shift+Tab");
  await pressKeys("Enter");
  await tabTo(page.locator("#map"));
  await page.keyboard.down("Shift");
  await pressKeys("ArrowRight", "ArrowRight", "ArrowDown");
  await page.keyboard.up("Shift");
  await expect(getButton(page, "Undo")).toHaveAttribute("title", /Ultra-Food/);
  await pressKeys("Control+z");
  await expect(getNotice(page)).toContainText("just before the Ultra-Food");
  await pressKeys("Control+Shift+z");
  await expect(getNotice(page)).toContainText("just after");
  await expectAccessible(page);
  const [edit, { paint }] = await downloadCommands(page);
  expect([edit.edit_genome.changes, paint.path.length]).toEqual([{ roaming: 0.02 }, 4]);
});

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("select, edit a gene, paint and undo, by touch, with no scrolling under a stroke", async ({
    page,
  }) => {
    await openMeadow(page);
    await getButton(page, "More").tap();
    await getPanel(page).getByRole("button", { name: /Hare/ }).tap();
    await expect(page.locator("#orgot-id")).toHaveText("1");
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await getMapPoint(page, 114)));
    await expect(page.locator("#tile")).toBeAttached();
    await page.touchscreen.tap(...(await getMapPoint(page)));
    await getButton(page, "Edit genome").tap();
    await page.getByRole("slider", { name: "Roaming" }).tap();
    await getButton(page, "This orgot").tap();
    await getButton(page, "Terrain").tap();
    await getButton(page, "Barrier").tap();
    await page.evaluate(() => scrollTo(0, 0));

    const session = await page.context().newCDPSession(page);
    for (const [type, dx, dy] of [
      ["touchStart", -150, 80],
      ["touchMove", 0, 20],
      ["touchMove", 150, -40],
    ]) {
      const [x, y] = await getMapPoint(page, dx, dy);
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, 390]);
    expect(await downloadCommands(page)).toMatchObject([
      { edit_genome: {} },
      { paint: { brush: "barrier", path: { length: 3 } } },
    ]);
    await getButton(page, "Undo").tap();
    expect(await downloadCommands(page)).toHaveLength(1);
    await expectAccessible(page);
  });
});

for (const deviceScaleFactor of [1, 1.25, 2]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("a click on a corner hex, after zoom and pan, picks that hex", async ({ page }) => {
      await openMeadow(page);
      await getButton(page, "Zoom in").click();
      const { x, y, width, height } = await page.locator("#map").boundingBox();
      for (let count = 0; count < 5; count++) {
        await page.mouse.move(x + 200, y + 80);
        await page.mouse.down();
        await page.mouse.move(x + width - 30, y + height - 10);
        await page.mouse.up();
      }
      // The view stops 5 tiles west and 3 north of the first tile, and a tile is now 57 pixels wide.
      for (const [dx, tile] of [
        [0, "0, 0"],
        [26, "0, 0"],
        [31, "1, 0"],
      ]) {
        await page.mouse.click(x + 5 * 57 + dx, y + 3 * 57);
        await expect(page.locator("#tile")).toHaveText(tile);
      }
      expect(await page.locator("#map").evaluate((canvas) => canvas.width)).toBe(
        Math.round(width * deviceScaleFactor),
      );
    });
  });
}

test("Space toggles a focused checkbox, and pauses only from elsewhere", async ({ page }) => {
  await openMeadow(page);
  await page.getByLabel("Log scale").press("Space");
  await expect(page.getByLabel("Log scale")).toBeChecked();
  await expect(getButton(page, "Run")).toBeVisible();
  await page.locator("#map").press("Space");
  await expect(getButton(page, "Pause")).toBeVisible();
});

test("after many runs and panels there is one worker, and a pause stops all timers and frames", async ({
  page,
}) => {
  await page.addInitScript(() => {
    window.timers = new Set();
    for (const kind of ["Timeout", "Interval"]) {
      const [originalSet, originalClear] = [window[`set${kind}`], window[`clear${kind}`]];
      window[`clear${kind}`] = (id) => timers.delete(id) && originalClear(id);
      window[`set${kind}`] = (callback, delayMs, ...args) => {
        const runCallback = () => {
          if (kind === "Timeout") timers.delete(id);
          callback(...args);
        };
        const id = originalSet(runCallback, delayMs);
        timers.add(id);
        return id;
      };
    }
  });
  await openMeadow(page);
  await selectHare(page);
  for (let count = 0; count < 4; count++) {
    await page.locator(".run").dblclick();
    for (const name of ["Genome", "Laws", "Inspect"]) await getTab(page, name).click();
    await getButton(page, "New world").click();
    await getButton(page, "Cancel").click();
  }
  await expect.poll(() => page.workers().length).toBe(1);
  await expect.poll(() => page.evaluate(() => timers.size)).toBe(0);
  const { tick } = (await downloadWorld(page)).summary();
  async function countFrameRequests(frameCount) {
    let requestCount = 0;
    const originalRequestFrame = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => {
      requestCount += 1;
      return originalRequestFrame(callback);
    };
    for (let frame = 0; frame < frameCount; frame++) await new Promise(originalRequestFrame);
    window.requestAnimationFrame = originalRequestFrame;
    return requestCount;
  }
  await expect.poll(() => page.evaluate(countFrameRequests, 36)).toBe(0);
  expect(await readTick(page)).toBe(tick);
});

test("a stalled worker does not catch up in a burst", { tag: "@chromium" }, async ({ page }) => {
  await openMeadow(page);
  await page.getByLabel("Speed").fill("0");
  await getButton(page, "Run").click();
  const startTick = (await downloadWorld(page)).summary().tick;
  // Advances the worker's clock by ten minutes, which is 600 ticks at this speed.
  await page
    .workers()
    .at(-1)
    .evaluate(() => {
      const originalNow = performance.now.bind(performance);
      performance.now = () => originalNow() + 600_000;
    });
  await expect.poll(() => readTick(page)).toBeGreaterThan(startTick + 1);
  expect(await readTick(page)).toBeLessThan(startTick + 100);
});
