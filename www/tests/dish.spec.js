// The Dish scene.
import {
  captureDownload,
  countColours,
  Dish,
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
  openSave,
  openTinyWorld,
  readTick,
  test,
} from "./page.js";

const downloadDish = async (page) =>
  Dish.load(await captureDownload(page, () => getButton(page, "Save").click()));
const downloadStrokes = async (page) =>
  (await downloadDish(page)).scenario().commands.map((timedCommand) => timedCommand.do.paint);

/** Opens a paused dish with a cell on every tile, and returns its hash. */
async function openFullDish(page) {
  using dish = Dish.create({
    seed: 9,
    width: 20,
    height: 16,
    settings: { founders: 9216 },
    genomes: ["Splitter"],
  });
  dish.step(1);
  await openSave(page, dish);
  return dish.summary().hash;
}

test("the dish runs while the planet stays paused, and each keeps its own undo history and view", async ({
  page,
}) => {
  const { hash } = await openMeadow(page);
  await getButton(page, "Dish").click();
  await expect.poll(() => page.getByRole("heading", { name: /^Turn [1-9]\d/ }).count()).toBe(1);
  expect(await countColours(page, "#map")).toBeGreaterThan(200);
  await getButton(page, "Planet").click();
  await expect(getButton(page, "Run")).toBeVisible();
  await getButton(page, "Dish").click();
  await getButton(page, "Pause").click();
  for (const view of ["Generation", "Stats", "Mutation rate", "Diets"]) {
    await getButton(page, view).click();
    await expect(page.getByRole("group", { name: new RegExp(view, "i") })).toBeVisible();
  }
  await expectAccessible(page);
  await getButton(page, "Walls").click();
  await page.mouse.click(...(await getMapPoint(page)));
  await expect(getButton(page, "Undo")).toHaveAttribute("title", "Undo the wall");

  await getButton(page, "Planet").click();
  await expect(getButton(page, "Undo")).toHaveAttribute("aria-disabled", "true");
  await expect(getButton(page, "Inspect")).toHaveAttribute("aria-pressed", "true");
  expect((await downloadWorld(page)).summary().hash).toBe(hash);
  await page.mouse.click(...(await getMapPoint(page)));
  await expect(page.locator("#orgot-id")).toHaveText("1");
  await getButton(page, "Dish").click();
  await getButton(page, "Undo").click();
  await expect(getNotice(page)).toContainText("just before the wall");
});

test("each colouring and chemical changes the map image, and has a legend", async ({ page }) => {
  await openFullDish(page);
  const readMapImage = () => page.locator("#map").evaluate((canvas) => canvas.toDataURL());
  for (const colouring of ["mode", "state", "age", "diet", "hidden"]) {
    const previousImage = await readMapImage();
    await page.locator("#colouring").selectOption(colouring);
    await expect.poll(readMapImage).not.toBe(previousImage);
    await expect(page.getByRole("region", { name: "Legend" })).toContainText(
      new RegExp(colouring.replace("hidden", "chemicals"), "i"),
    );
  }
  const previousImage = await readMapImage();
  await page.getByLabel("Chemicals to show").selectOption("Only H");
  await expect.poll(readMapImage).not.toBe(previousImage);
});

test("each dish brush issues its command, by mouse and by keyboard", async ({ page }) => {
  const hash = await openFullDish(page);
  const paintStroke = async (group, tool, chooseOptions) => {
    await page.locator(".groups").getByRole("button", { name: group }).click();
    await page.locator(".choices").getByRole("button", { name: tool }).click();
    await chooseOptions?.();
    await page.mouse.move(...(await getMapPoint(page, -40)));
    await page.mouse.down();
    await page.mouse.move(...(await getMapPoint(page, 90)), { steps: 3 });
    await page.mouse.up();
  };
  await paintStroke("Chemicals", "Pour", () => getButton(page, "H").click());
  await paintStroke("Chemicals", "Spring");
  await paintStroke("Walls", "Wall");
  await paintStroke("Walls", "Clear");
  await paintStroke("Cells", "Add", () => page.getByLabel("Genes to paint").selectOption("Colony"));
  await getButton(page, "Remove").click();
  await page.locator("#map").press("Enter");
  const strokes = await downloadStrokes(page);
  expect(strokes.map(({ brush, chemicals, genes }) => [brush, chemicals ?? genes].join(" "))).toEqual([
    "chemicals ABH",
    "spring ABH",
    "wall ",
    "clear ",
    "cells Colony",
    "remove ",
  ]);
  await expect(getPanel(page)).toContainText("Colony");
  for (const change of [
    "removal of cells",
    "added cells",
    "clearing",
    "wall",
    "new spring",
    "poured chemicals",
  ]) {
    await expect(getButton(page, "Undo")).toHaveAttribute("title", `Undo the ${change}`);
    await getButton(page, "Undo").click();
  }
  expect((await downloadDish(page)).summary().hash).toBe(hash);
});

test("a cell is inspected, edited and downloaded, and its genes start a dish", async ({ page }) => {
  await openFullDish(page);
  await page.mouse.click(...(await getMapPoint(page)));
  const tile = (await page.locator("#tile").textContent()).split(", ").map(Number);
  const { fired } = (await downloadDish(page)).inspect({ tile }).cell;
  await expect(getPanel(page).locator(".fired li span:last-child")).toHaveText(
    fired.map(({ outcome }) => outcome),
  );
  await expectAccessible(page);

  await getButton(page, "Edit genes of this cell").click();
  await page.getByLabel("Receptor 1 action").selectOption("die");
  await getPanel(page).getByText("Stats (10 points in all)").click();
  await page.getByLabel("Stability", { exact: true }).press("ArrowRight");
  await expect(getPanel(page).locator(".pinned")).toContainText("must add up to 10, not 11");
  await expect(getButton(page, "Apply to this cell")).toBeDisabled();
  await page.getByLabel("Breed cost", { exact: true }).press("ArrowLeft");
  await expectAccessible(page);
  await getButton(page, "Apply to this cell").click();
  await expect(getNotice(page)).toContainText("Changed this cell");
  const genes = (await downloadDish(page)).genome({ cell: tile });
  expect([genes.receptors[0].action, genes.stability]).toEqual(["die", 1]);

  const file = await captureDownload(page, () => getButton(page, "Download").click());
  expect(JSON.parse(file)).toEqual(genes);
  await openFile(page, "mine.json", file);
  await getNotice(page).getByRole("button", { name: "Start a dish from it" }).click();
  await expect(page.getByText("cells · seed 1")).toBeVisible();
  expect((await downloadDish(page)).scenario().genomes).toEqual([genes]);
});

test("an invalid gene file's error names the field, and the dish is unchanged", async ({ page }) => {
  const hash = await openFullDish(page);
  await openFile(page, "bad.json", JSON.stringify({ receptors: [{ action: "copy", threshold: 500 }] }));
  await expect(getNotice(page)).toContainText("receptors[0]: threshold must be a whole number from 0 to 100");
  expect((await downloadDish(page)).summary().hash).toBe(hash);
});

test("a new dish takes an environment and starters, and pauses when its last cell dies", async ({ page }) => {
  await openFullDish(page);
  await getButton(page, "New dish").click();
  await page.getByLabel(/^Far springs/).check();
  await page.getByLabel(/^Loner/).check();
  await expectAccessible(page);
  await getButton(page, "Create").click();
  await expect(page.getByRole("list", { name: "Populations" })).toContainText(/Colony.*Loner/);
  await getTab(page, "Laws").click();
  await page.getByLabel("Flow value").fill("0");
  await page.getByLabel("Flow value").press("Enter");
  await page.getByLabel("Speed").fill("8");
  await expect(getNotice(page)).toContainText("Every cell has died", { timeout: 60_000 });
  await expect(getButton(page, "Run")).toBeVisible();
});

test("a tile of the planet opens under the microscope", async ({ page }) => {
  await openMeadow(page);
  await page.mouse.click(...(await getMapPoint(page, 120, 80)));
  const tile = (await page.locator("#tile").textContent()).split(", ").map(Number);
  const sample = (await downloadWorld(page)).sample(tile);
  await getButton(page, "Put it under the microscope").click();
  await expect(getNotice(page)).toContainText(sample.name);
  await expect.poll(() => readTick(page)).toBeGreaterThan(5);
  expect((await downloadDish(page)).scenario()).toEqual(sample);
});

test("replacing a dish with a long run or an edit needs confirmation, unless it has been saved", async ({
  page,
}) => {
  await openTinyWorld(page);
  await openFile(
    page,
    "lit.json",
    JSON.stringify({
      dish: 1,
      seed: 9,
      width: 24,
      height: 24,
      settings: { light: 1 },
      genomes: ["Sun eater"],
    }),
  );
  await expect(page.getByText("cells · seed 9")).toBeVisible();
  const otherScenario = JSON.stringify({
    dish: 1,
    seed: 4,
    width: 8,
    height: 8,
    genomes: [{ receptors: [] }],
  });
  await page.getByLabel("Speed").fill("8");
  await expect.poll(() => readTick(page)).toBeGreaterThan(1001);
  await getButton(page, "Pause").click();
  await openFile(page, "other.json", otherScenario);
  await getButton(page, "Keep it").click();
  await downloadDish(page);
  await getButton(page, "Walls").click();
  await page.mouse.click(...(await getMapPoint(page)));
  await openFile(page, "other.json", otherScenario);
  await getButton(page, "Keep it").click();
  await downloadDish(page);
  await openFile(page, "other.json", otherScenario);
  await expect(page.getByText("cells · seed 4")).toBeVisible();
  // The new dish's cells die before the first frame is drawn.
  await expect(getNotice(page)).toContainText("Every cell has died");
});
