// Messages and inspector values match what the simulation did.
import {
  downloadCommands,
  downloadWorld,
  expect,
  getButton,
  getMapPoint,
  getNotice,
  getPanel,
  getTab,
  openMeadow,
  openSave,
  readTick,
  selectHare,
  test,
  World,
} from "./page.js";

test("the gauges show the hunger at the time of the decision to eat", async ({ page }) => {
  using world = World.create({ seed: 9, width: 12, height: 12, catalogue: [], settings: { sea: 0 } });
  world.command({ new_species: { species: { name: "Hare", level: "primary" }, founders: 1 } });
  world.command({ paint: { brush: "ultra_food", path: [[6, 6]], radius: 12 } });
  world.command({ edit_orgot: { orgot: 1, food: 50 } });
  await openSave(page, world);
  await selectHare(page);
  await getButton(page, "Step").click();
  await expect(getPanel(page).getByRole("heading", { name: "Needs, as it decided" })).toBeVisible();
  await expect(page.locator(".explanation")).toContainText("Eating Ultra-Food. It is hungry");
  await expect(page.locator(".need.food .note")).toHaveText("hungry");
});

test("a meat eater designed from a plant eater is a hunter, and its founders are counted", async ({
  page,
}) => {
  await openMeadow(page, { width: 12, height: 12 });
  await selectHare(page);
  await getButton(page, "Edit genome").click();
  await getPanel(page).getByText("Diet", { exact: true }).click();
  await page.getByRole("slider", { name: "Leaves" }).fill("0");
  await page.getByRole("slider", { name: "Meat" }).press("End");
  await getButton(page, "New species").click();
  await expect(page.getByRole("dialog")).toContainText("listed under Hunters");
  await page.getByRole("textbox", { name: "Founders" }).fill("10000");
  await getButton(page, "Release").click();
  await expect(getNotice(page)).toContainText("Only 143 of the 10,000 founders");
  await getTab(page, "Inspect").click();
  await expect(getPanel(page)).toContainText("hunter (secondary consumer)");
  expect((await downloadWorld(page)).summary().species.at(-1)).toMatchObject({
    level: "secondary",
    population: 143,
  });
});

test("a fire on open sea is rejected with the reason", async ({ page }) => {
  using world = World.create({ seed: 9, width: 16, height: 16, settings: { sea: 1 } });
  await openSave(page, world);
  await getButton(page, "Disaster").click();
  await page.mouse.click(...(await getMapPoint(page)));
  await expect(getNotice(page)).toContainText("Nothing changed: fire needs dry land");
  expect((await downloadWorld(page)).scenario().commands).toEqual([]);
});

test("a drag whose first tile changes nothing still paints the later tiles, with no error", async ({
  page,
}) => {
  await openMeadow(page);
  await getButton(page, "Terrain").click();
  await getButton(page, "Barrier").click();
  const startPoint = await getMapPoint(page, -120, 0);
  await page.mouse.click(...startPoint);
  await expect(getButton(page, "Undo")).toHaveAttribute("aria-disabled", "false");

  await page.mouse.move(...startPoint);
  await page.mouse.down();
  await page.mouse.move(...(await getMapPoint(page, -120, 120)), { steps: 6 });
  await expect(getNotice(page)).toBeHidden();
  await page.mouse.up();
  expect((await downloadCommands(page)).map(({ paint }) => paint.path.length > 1)).toEqual([false, true]);
  await expect(page.getByText("Nothing changed")).toHaveCount(0);

  await page.mouse.click(...startPoint);
  await expect(getNotice(page)).toContainText("Nothing changed: every tile there is already a barrier");
  expect(await downloadCommands(page)).toHaveLength(2);
});

test("a planet with only microbes pauses with a notice once, and then keeps running", async ({ page }) => {
  using world = World.create({ seed: 9, width: 16, height: 16, catalogue: [] });
  await openSave(page, world);
  await getButton(page, "Run").click();
  await expect(getNotice(page)).toContainText(
    "No plant or orgot is alive, so the run is paused. The microbes live on.",
  );
  const pausedTick = await readTick(page);
  await getButton(page, "Run").click();
  await expect.poll(() => readTick(page)).toBeGreaterThan(pausedTick + 10);
});

test("after a release the editor's headline counts the released microbe", async ({ page }) => {
  using world = World.create({ seed: 9, width: 48, height: 40, catalogue: [], settings: { sea: 0.7 } });
  await openSave(page, world);
  await getButton(page, "Microbes").click();
  await getTab(page, "Cell editor").click();
  await getButton(page, "Add one pilus").click();
  await getPanel(page).getByLabel("Name").fill("Spiky");
  await getButton(page, "Release here").click();
  await expect(getPanel(page)).toContainText("cells of Spiky now live in");
  await expect(getPanel(page).locator("caption")).toContainText("a second copy of Spiky");
  await expect(page.getByText("Your cell, against")).toBeHidden();
  const { population } = (await downloadWorld(page)).microbes().species.at(-1);
  await expect(page.locator("#predicted")).toHaveText(population.toLocaleString("en-US"));
  await getButton(page, "Add one pilus").click();
  await expect(getPanel(page)).toContainText("cells would live in");
});
