// The screen shows what each lesson step tells pupils to look at.
import { readdirSync, readFileSync } from "node:fs";
import { settingTable } from "../../pkg/orgot.js";
import {
  captureDownload,
  countColours,
  expect,
  expectAccessible,
  getButton,
  getMapPoint,
  getNotice,
  readTick,
  test,
} from "./page.js";
import { measurePixelFraction } from "./pixels.js";

async function openLesson(page, name) {
  // Fixes the pupil's seed. Each value is still distinct, since dialog keys must be unique.
  await page.addInitScript(() => {
    let callCount = 0;
    Math.random = () => 0.250005 + callCount++ * 1e-12;
  });
  await page.goto(`./#lesson=${name}`);
  await page.getByRole("radio").first().check();
}

async function goToStep(page, stepNumber) {
  await getButton(page, "Next").click();
  await expect(page.getByRole("heading", { name: `Step ${stepNumber}` })).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function runStep(page) {
  await expect(page.locator(".is-set")).toBeVisible();
  await page.getByLabel("Speed").fill("8");
  await getButton(page, "Run").click();
  await expect(getNotice(page)).toContainText("Stopped at", { timeout: 60_000 });
}

/**
 * Clicks along a row of the map, from `firstOffset` pixels right of its centre, until an orgot is selected.
 */
async function pickOrgot(page, firstOffset, stride) {
  await page.locator("#map").press("Escape");
  let offset = firstOffset;
  await expect(async () => {
    await page.mouse.click(...(await getMapPoint(page, offset, 12)));
    offset += stride;
    await expect(page.locator("#orgot-id")).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 30_000, intervals: [0] });
}

test("a step's text names each of its settings by the control's label", () => {
  const directory = new URL("../../lessons/", import.meta.url);
  const labels = new Map(settingTable().map(({ name, label }) => [name, label.toLowerCase()]));
  for (const file of readdirSync(directory))
    for (const { text, controls = [] } of JSON.parse(readFileSync(new URL(file, directory))).steps)
      for (const { setting } of controls.filter((control) => control.setting))
        for (const word of labels.get(setting).split(" ")) expect(text.toLowerCase(), file).toContain(word);
});

test("the cascade's meadow is green with weasels, and bare without them", async ({ page }) => {
  const measureGreen = () =>
    measurePixelFraction(page, [0.3, 0.2, 0.7, 0.8], ([red, green]) => green > red + 20);
  await openLesson(page, "cascade");
  await goToStep(page, 1);
  await runStep(page);
  await expect.poll(measureGreen).toBeGreaterThan(0.4);
  await goToStep(page, 2);
  await runStep(page);
  await expect.poll(measureGreen).toBeLessThan(0.25);
});

test("every step of foraging draws the beetles' trails", async ({ page }) => {
  const measureOrange = () =>
    measurePixelFraction(
      page,
      [0.3, 0.1, 0.7, 0.9],
      ([red, green, blue]) => red > green && green > blue + 40 && red > 170,
    );
  await openLesson(page, "foraging");
  for (const stepNumber of [1, 2, 3, 4]) {
    await goToStep(page, stepNumber);
    for (let count = 0; count < 6; count++) await getButton(page, "Step").click();
    await expect.poll(() => readTick(page)).toBe(6);
    await getButton(page, "Trails").click();
    await expect.poll(measureOrange).toBeLessThan(0.002);
    const withoutTrails = await measureOrange();
    await getButton(page, "Trails").click();
    await expect.poll(measureOrange, `step ${stepNumber}`).toBeGreaterThan(withoutTrails + 0.001);
  }
});

test("the pyramid's bars are drawn before the first tick", async ({ page }) => {
  await openLesson(page, "pyramid");
  await goToStep(page, 1);
  const downloadSvg = async () => {
    await getButton(page, "Table and export").click();
    return String(await captureDownload(page, () => page.getByRole("button", { name: /SVG/ }).click()));
  };
  await expect.poll(() => countColours(page, "#chart")).toBeGreaterThan(10);
  const svg = await downloadSvg();
  expect(svg.match(/Run the world to fill this bar/g)).toHaveLength(3);
  for (const label of ["Plants 0", "Plant eaters 0", "Hunters 0"])
    expect(svg).toContain(`${label} units a tick`);
});

test("speciation compares the genes of a beetle from each side of the wall", async ({ page }) => {
  await openLesson(page, "speciation");
  await goToStep(page, 1);
  await goToStep(page, 2);
  await runStep(page);
  await pickOrgot(page, -160, 10);
  await expect(page.getByText("Pick a second orgot")).toBeVisible();
  await pickOrgot(page, 160, -10);
  const comparison = page.getByRole("region", { name: "Gene comparison" });
  await expect(comparison.getByRole("heading")).toHaveText(/^[1-9]\d* of \d+ genes differ$/);
  const [firstValue, secondValue] = await comparison
    .getByRole("row")
    .nth(1)
    .getByRole("cell")
    .allTextContents();
  expect(firstValue).not.toBe(secondValue);
  await expectAccessible(page);
});

test("Hardy-Weinberg colours the beetles by marker only while neighbours are compared", async ({ page }) => {
  await openLesson(page, "hardy-weinberg");
  for (const [index, layer] of ["biomes", "biomes", "gene", "gene"].entries()) {
    await goToStep(page, index + 1);
    await expect(page.getByLabel("Layer")).toHaveValue(layer);
  }
  await expect(page.getByLabel("Gene to show")).toHaveValue("marker");
  // The tiles of A/A beetles, which are the commonest, are purple.
  for (let count = 0; count < 30; count++) await getButton(page, "Step").click();
  const isPurple = ([red, green, blue]) => blue > green + 20 && red > green;
  await expect.poll(() => measurePixelFraction(page, [0.35, 0.3, 0.65, 0.7], isPurple)).toBeGreaterThan(0.1);
});

test("a click picks a mussel on the vents' map, where orgots are coloured tiles", async ({ page }) => {
  await openLesson(page, "vents");
  await goToStep(page, 1);
  await pickOrgot(page, 0, 3);
  await expect(page.getByRole("heading", { name: "Mussel" })).toBeVisible();
});
