import { countColours, downloadWorld, expect, getButton, readTick, test, World } from "./page.js";

test("a first visit shows a loading screen until the wasm arrives, then runs the default world", async ({
  page,
}) => {
  const wasmGate = Promise.withResolvers();
  await page.route(/\.wasm$/, (route) => wasmGate.promise.then(() => route.continue()));
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByRole("heading", { name: "Orgot" })).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Growing a planet…");
  await expect
    .poll(() => page.locator(".loading img").evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(600);
  wasmGate.resolve();
  const startTick = await readTick(page);
  await expect.poll(() => readTick(page)).toBeGreaterThan(startTick + 3);
  expect(await countColours(page, "#map")).toBeGreaterThan(5000);
  await getButton(page, "Pause").click();
  const { tick, hash } = (await downloadWorld(page)).summary();
  using world = World.create("default");
  world.step(tick);
  expect(hash).toBe(world.summary().hash);
});
