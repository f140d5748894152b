// Shared helpers of the page tests, which drive the UI as a user does and assert on the files that it saves.
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import init, { Dish, World } from "../../pkg/orgot.js";
import { test as base, waitForDownloadPath } from "./browser.js";

export { Dish, expect, World };

await init({ module_or_path: readFileSync(new URL("../../pkg/orgot_bg.wasm", import.meta.url)) });

/** Every test fails on a page error, or on a request to another host. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "request",
      (request) =>
        /^(blob:|data:)/.test(request.url()) ||
        request.url().startsWith(baseURL) ||
        errors.push(request.url()),
    );
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const getButton = (page, name) => page.getByRole("button", { name, exact: true });
export const getTab = (page, name) => page.getByRole("tab", { name });
export const getPanel = (page) => page.getByRole("tabpanel");
export const getNotice = (page) => page.locator(".notice");
export const readTick = async (page) =>
  Number((await page.locator("#tick").textContent()).replaceAll(",", ""));

export async function openFile(page, name, content) {
  await page
    .locator("header input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

const TINY_WORLD_LINK = World.create({ width: 8, height: 8 }).link();

/** Opens the page on a tiny world, which is far quicker than the default one. */
export async function openTinyWorld(page) {
  await page.goto(`./${TINY_WORLD_LINK}`);
  await getButton(page, "Dismiss").click();
}

/** Opens a save of `simulation`, a World or a Dish whose seed must be 9. */
export async function openSave(page, simulation) {
  await openTinyWorld(page);
  await openFile(page, "world.orgot", simulation.save());
  await expect(page.getByText("seed 9")).toBeVisible();
}

/** Opens a small, paused, all-land world with one hare at the centre of the initial view. */
export async function openMeadow(page, size = { width: 48, height: 40 }) {
  using world = World.create({
    ...size,
    seed: 9,
    catalogue: ["Meadow grass"],
    settings: { sea: 0, ponds: 0 },
  });
  const viewCentre = world.findStartTile();
  world.command({
    new_species: {
      species: { name: "Hare", level: "primary", genome: { leaves: 1, roaming: 0 } },
      founders: 0,
    },
  });
  world.command({ paint: { brush: "add", of: { species: "Hare" }, path: [viewCentre] } });
  await openSave(page, world);
  await expect(page.getByRole("button", { name: /Hare/ }).first()).toBeVisible();
  return { hash: world.summary().hash };
}

/** Calls `triggerDownload`, and returns the bytes of the file that the page then downloads. */
export async function captureDownload(page, triggerDownload) {
  const [path] = await Promise.all([waitForDownloadPath(page), triggerDownload()]);
  return readFileSync(path);
}

export const downloadWorld = async (page) =>
  World.load(await captureDownload(page, () => getButton(page, "Save").click()));

export const downloadWorldHash = async (page) => (await downloadWorld(page)).summary().hash;

/** Returns the commands issued on the page, excluding the two from `openMeadow`. */
export const downloadCommands = async (page) =>
  (await downloadWorld(page))
    .scenario()
    .commands.slice(2)
    .map((timedCommand) => timedCommand.do);

/** Returns the viewport coordinates of the point `dx`, `dy` pixels from the centre of the map. */
export async function getMapPoint(page, dx = 0, dy = 0) {
  const box = await page.locator("#map").boundingBox();
  return [box.x + box.width / 2 + dx, box.y + box.height / 2 + dy];
}

/** Centres the map on the hare, and selects it. */
export async function selectHare(page) {
  await getPanel(page).getByRole("button", { name: /Hare/ }).click();
  await expect(page.locator("#orgot-id")).toHaveText("1");
}

export function countColours(page, selector) {
  return page.locator(selector).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

export async function expectAccessible(page) {
  // Legacy mode avoids opening a second page to merge the results of iframes, which this page does not have.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
