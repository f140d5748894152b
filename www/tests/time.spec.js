import { advanceWorkerClocks, freezeWorkerClocks, waitForFrames } from "./clock.js";
import {
  downloadWorld,
  downloadWorldHash,
  expect,
  expectAccessible,
  getButton,
  getMapPoint,
  getNotice,
  openMeadow,
  openSave,
  readTick,
  test,
  World,
} from "./page.js";

const SCENARIO = { seed: 9, width: 64, height: 48, settings: { founders: 2 } };

function createWorldAtTick(tick, scenario = SCENARIO) {
  const world = World.create(scenario);
  world.step(tick);
  return world;
}

function computeHashAtTick(tick) {
  using world = createWorldAtTick(tick);
  return world.summary().hash;
}

async function requestRewind(page, tick) {
  await getButton(page, "Rewind…").click();
  await page.getByRole("textbox", { name: "Tick" }).fill(String(tick));
  await getButton(page, "Go").click();
}

test("dragging the chart, its keys and the dialog each rewind to the exact state at a tick", async ({
  page,
}) => {
  using world = createWorldAtTick(1000);
  await openSave(page, world);
  const box = await page.locator(".scrubber").boundingBox();
  await page.mouse.move(box.x + box.width - 1, box.y + 40);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.4 * box.width, box.y + 40, { steps: 8 });
  await page.mouse.up();
  await expect.poll(async () => Math.abs((await readTick(page)) - 400)).toBeLessThan(3);
  const handle = page.getByRole("slider", { name: "Time" });
  const tick = Number(await handle.getAttribute("aria-valuenow"));
  await expect(getNotice(page)).toContainText(`Tick ${tick}.`);
  expect(await downloadWorldHash(page)).toBe(computeHashAtTick(tick));

  await handle.press("ArrowLeft");
  await expect.poll(() => readTick(page)).toBe(tick - 1);
  await handle.press("End");
  await expect.poll(() => readTick(page)).toBe(1000);
  expect(await downloadWorldHash(page)).toBe(world.summary().hash);
  await requestRewind(page, 77);
  await expect.poll(() => readTick(page)).toBe(77);
  expect(await downloadWorldHash(page)).toBe(computeHashAtTick(77));
});

test("an edit in the past forks a future, which can be switched to and is dropped only on confirmation", async ({
  page,
}) => {
  using world = createWorldAtTick(600);
  await openSave(page, world);
  await requestRewind(page, 200);
  await expect.poll(() => readTick(page)).toBe(200);
  await getButton(page, "Disaster").click();
  await getButton(page, "Meteor").click();
  await page.mouse.click(...(await getMapPoint(page)));
  await getButton(page, "Step").click();
  await expect.poll(() => readTick(page)).toBe(201);
  const changedWorld = await downloadWorld(page);
  expect(changedWorld.svg()).toContain("Dashed lines are future 1");
  await expectAccessible(page);

  await getButton(page, "Switch to future 1").click();
  await expect.poll(() => readTick(page)).toBe(600);
  expect(await downloadWorldHash(page)).toBe(world.summary().hash);
  await getButton(page, "Switch to future 2").click();
  await expect.poll(() => readTick(page)).toBe(201);
  expect(await downloadWorldHash(page)).toBe(changedWorld.summary().hash);

  await getButton(page, "Rewind…").click();
  await expect(page.getByRole("listitem", { name: "Future 1" })).toContainText("200 to 600, with no further");
  await expectAccessible(page);
  for (const [buttonName, expectedCount] of [
    ["Keep it", 1],
    ["Drop it", 0],
  ]) {
    await getButton(page, "Drop").click();
    await getButton(page, buttonName).click();
    await expect(page.getByRole("listitem", { name: "Future 1" })).toHaveCount(expectedCount);
  }
});

test("a setting's control reverts when the world rejects the change", async ({ page }) => {
  using world = World.create({ seed: 9, width: 8, height: 8 });
  for (let index = 0; index <= 20; index++) {
    world.command({ set: { wariness: index } });
    world.step(2);
    world.rewind(index + 1);
  }
  await openSave(page, world);
  await page.getByRole("tab", { name: "Laws" }).click();
  await page.getByLabel("Pond mode").click();
  await expect(getNotice(page)).toContainText("limit of 20 other futures");
  await expect(page.getByLabel("Pond mode")).not.toBeChecked();
});

test("a long replay shows progress, and cancelling it leaves the world unchanged", async ({ page }) => {
  using world = createWorldAtTick(10, { seed: 9, width: 8, height: 8, catalogue: [] });
  world.step(400_000);
  await openSave(page, world);
  await requestRewind(page, 399_000);
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await getButton(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(await downloadWorldHash(page)).toBe(world.summary().hash);
});

test("the tick rate is independent of the frame rate, and a hidden tab causes no burst", async ({ page }) => {
  const TICK_INTERVAL_MS = 250;
  await freezeWorkerClocks(page);
  await openMeadow(page);
  // Simulates a very fast display, which delivers no frames while the tab is hidden.
  await page.evaluate(() => {
    window.delayedCallbacks = [];
    window.requestAnimationFrame = (callback) =>
      window.isHidden ? delayedCallbacks.push(callback) : setTimeout(callback, 1);
  });
  const expectWorldTick = (tick) =>
    expect.poll(async () => (await downloadWorld(page)).summary().tick).toBe(tick);
  async function expectStableTick(tick) {
    await expect.poll(() => readTick(page)).toBe(tick);
    await waitForFrames(page, 60);
    expect([await readTick(page), (await downloadWorld(page)).summary().tick]).toEqual([tick, tick]);
  }
  await page.getByLabel("Speed").fill("2");
  await getButton(page, "Run").click();
  await expectStableTick(1);
  await advanceWorkerClocks(page, TICK_INTERVAL_MS);
  await expectStableTick(2);

  await page.evaluate(() => (window.isHidden = true));
  for (const tick of [3, 4, 5]) {
    await advanceWorkerClocks(page, TICK_INTERVAL_MS);
    await expectWorldTick(tick);
  }
  await page.evaluate(() => {
    window.isHidden = false;
    for (const callback of delayedCallbacks) callback();
  });
  await expectStableTick(5);
});
