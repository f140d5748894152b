// The npm package in a third-party page, using the example in docs/embedding.md.
import { readFileSync } from "node:fs";
import { countColours, expect, test, World } from "./page.js";

const guide = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
const example = /```html\n(.*?)```/s.exec(guide)[1];

test("the example page draws a world, picks from it, and has the same hash as Node", async ({ page }) => {
  const imports = `<script type="importmap">{"imports": {"orgot": "./pkg/orgot.js"}}</script>`;
  const body = `<meta charset="utf-8">${imports}${example.replace("</script>", "window.world = world;</script>")}`;
  await page.route("**/host/", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.route("**/host/pkg/*", (route) =>
    route.fulfill({
      path: new URL(`../../pkg/${route.request().url().split("/").at(-1)}`, import.meta.url).pathname,
    }),
  );
  await page.goto("./host/");
  await expect.poll(() => countColours(page, "canvas")).toBeGreaterThan(2000);
  await page.locator("canvas").click();
  await expect(page.locator("output")).not.toBeEmpty();

  const actual = await page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { tick, hash, species } = world.summary();
    const [orgot] = world.orgots(species.find((entry) => entry.level === "primary" && entry.population).name);
    const centre = world.inspect({ orgot }).position;
    world.draw(canvas, { centre, scale: 40, layer: "gene", gene: "vision", selected: { orgot } });
    const picked = [world.pick(canvas.width / 2, canvas.height / 2), world.pick(-1e5, 0)];
    const errorMessages = [
      [null],
      [canvas, { scale: 0 }],
      [canvas, { centre: [999, 0] }],
      [canvas, { zoom: 2 }],
    ].map((args) => {
      try {
        return world.draw(...args);
      } catch (error) {
        return error.message;
      }
    });
    return { tick, hash, orgot, picked, errorMessages };
  });
  expect(actual.picked).toEqual([{ orgot: actual.orgot }, null]);
  expect(actual.errorMessages).toEqual(
    ["<canvas>", "scale must be", "off the map", "zoom"].map((cause) => expect.stringContaining(cause)),
  );
  using world = World.create("default", { seed: 7, width: 96, height: 72 });
  world.step(actual.tick);
  expect(actual.hash).toBe(world.summary().hash);
});
