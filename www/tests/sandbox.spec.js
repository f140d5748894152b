import {
  captureDownload,
  countColours,
  downloadCommands,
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
  selectHare,
  test,
} from "./page.js";

async function enterText(page, name, text) {
  await page.getByRole("textbox", { name, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("an orgot's state can be edited, it can be followed, and its death is reported", async ({ page }) => {
  await openMeadow(page);
  await selectHare(page);
  await getButton(page, "Follow").click();
  await page.getByText("Change its state").click();
  const vitals = { Food: "20", Water: "12", Health: "30", Age: "400", "Forage counter": "50" };
  for (const [name, text] of Object.entries(vitals)) await enterText(page, name, text);
  const report = (await downloadWorld(page)).inspect({ orgot: 1 });
  expect([report.food.value, report.water.value, report.health.value, report.age, report.forage]).toEqual([
    20, 12, 30, 400, 50,
  ]);
  await page.getByLabel("Speed").fill("5");
  await getButton(page, "Run").click();
  await expect(page.locator(".explanation")).toHaveText("It died of thirst at tick 12.");
});

test("genes apply to a species or as a new one, which downloads, loads and stays in the catalogue", async ({
  page,
}) => {
  await openMeadow(page);
  await selectHare(page);
  await getButton(page, "Edit genome").click();
  const path = page.locator(".arena polyline");
  const initialPoints = await path.getAttribute("points");
  await page.getByLabel("Turn type").selectOption("looping");
  await expect(path).not.toHaveAttribute("points", initialPoints);
  await page.getByText("Prefer and avoid", { exact: true }).click();
  await page.getByLabel("Slot 8", { exact: true }).selectOption("avoid");
  await page.getByLabel("Slot 8 species").selectOption("Meadow grass");
  await page.getByLabel("Slot 1", { exact: true }).selectOption("prefer");
  await page.getByLabel("Slot 1 species").selectOption("Hare");
  await expect(page.locator(".budget")).toHaveText(/burns 0\.\d+ food a tick .* lasts \d+ ticks/);
  await getPanel(page).getByRole("button", { name: "Species", exact: true }).click();
  await expect(getNotice(page)).toContainText("Changed every Hare");

  const name = "<img src=x onerror=alert(1)>";
  await page.getByLabel("Slot 2", { exact: true }).selectOption("avoid");
  await page.getByLabel("Slot 2 species").selectOption("Hare");
  await getButton(page, "New species").click();
  await page.getByRole("textbox", { name: "Founders" }).fill("33");
  await enterText(page, "Name", name);
  await expect(getPanel(page).getByRole("heading", { name })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  const file = await captureDownload(page, () => getButton(page, "Download species").click());
  expect(JSON.parse(file)).toMatchObject({
    name,
    genome: {
      turn_type: "looping",
      slot_1: { prefer: name },
      slot_2: { avoid: "Hare" },
      slot_8: { avoid: "Meadow grass" },
    },
  });
  expect((await downloadWorld(page)).summary().species.at(-1)).toMatchObject({
    name,
    parent: "Hare",
    population: 33,
  });

  await openFile(page, "mine.json", file);
  await expect(getNotice(page)).toContainText("joined your catalogue");
  await openMeadow(page);
  await getTab(page, "Species").click();
  await expectAccessible(page);
  await getButton(page, `Release ${name}`).click();
  await expect(getNotice(page)).toContainText("Released");
});

test("a plant can be inspected and edited", async ({ page }) => {
  await openMeadow(page);
  await selectHare(page);
  await getButton(page, "Life").click();
  await page.getByLabel("Species to add").selectOption("Meadow grass");
  await page.mouse.click(...(await getMapPoint(page, 76)));
  await getButton(page, "Inspect").click();
  await page.mouse.click(...(await getMapPoint(page, 76)));
  await expect(getPanel(page)).toContainText("Leaves above the roots");
  await getButton(page, "Edit genome").click();
  await page.getByLabel("Form", { exact: true }).selectOption("tree");
  await getButton(page, "This plant").click();
  expect((await downloadCommands(page)).at(-1).edit_genome).toMatchObject({
    target: { plant: expect.anything() },
    changes: { form: "tree" },
  });
});

test("each brush and disaster is one command, and all undo and redo", async ({ page }) => {
  const { hash } = await openMeadow(page);
  await selectHare(page);
  const tools = page.getByRole("group", { name: "Tools" });
  async function paintStroke(buttonNames, [dx, dy], [toX, toY] = [dx + 150, dy]) {
    for (const name of buttonNames) await getButton(tools, name).first().click();
    await page.mouse.move(...(await getMapPoint(page, dx, dy)));
    await page.mouse.down();
    await page.mouse.move(...(await getMapPoint(page, toX, toY)), { steps: 3 });
    await page.mouse.up();
  }
  await paintStroke(["Life", "Move"], [0, 0], [76, 0]);
  await paintStroke(["Clone"], [-100, -100]);
  await paintStroke(["Add"], [-100, 100]);
  await paintStroke(["Remove"], [-100, 100]);
  for (const name of ["Raise", "Lower", "Water", "Heat", "Cold", "Barrier", "Clear"])
    await paintStroke(["Terrain", name], [0, 150]);
  await paintStroke(["Ultra-Food"], [0, -150]);
  for (const name of ["Fire", "Drought", "Flood", "Cold snap", "Plague", "Meteor"])
    await paintStroke(["Disaster", name], [0, 0], [0, 0]);
  await expectAccessible(page);

  const commandNames = (await downloadCommands(page)).map(
    (command) => command.paint?.brush ?? command.disaster?.kind ?? Object.keys(command)[0],
  );
  expect(commandNames.join(" ")).toBe(
    "move add add remove raise lower water heat cold barrier clear ultra_food fire drought flood cold_snap plague meteor",
  );
  const editedHash = (await downloadWorld(page)).summary().hash;
  await getButton(page, "Run").click();
  for (const _ of commandNames) await getButton(page, "Undo").click();
  await expect(getButton(page, "Run")).toBeVisible();
  expect((await downloadWorld(page)).summary().hash).toBe(hash);
  for (const _ of commandNames) await getButton(page, "Redo").click();
  expect((await downloadWorld(page)).summary().hash).toBe(editedHash);
});

test("each layer changes the map and has a legend", async ({ page }) => {
  await openMeadow(page);
  await selectHare(page);
  const readMapImageSize = () => page.locator("#map").evaluate((canvas) => canvas.toDataURL().length);
  const layers = {
    Elevation: "Elevation",
    Temperature: "temperature",
    Rain: "Rain",
    Light: "Light",
    Crowding: "Crowding",
    "A gene": "Size",
  };
  for (const [label, title] of Object.entries(layers)) {
    const previousSize = await readMapImageSize();
    await page.getByLabel("Layer").selectOption({ label });
    await expect(page.getByRole("region", { name: "Legend" })).toContainText(title);
    await expect.poll(readMapImageSize).not.toBe(previousSize);
  }
  await page.getByLabel("Gene to show").selectOption("coat");
  await expect(page.getByRole("region", { name: "Legend" })).toContainText("light/dark");
  await page.getByLabel("Layer").selectOption("biomes");
  await getButton(page, "Legend").click();
  await expect(page.getByRole("region", { name: "Legend" })).toContainText(/Taiga.*Trails.*Hare/);
  await getButton(page, "Trails").click();
  await expect(page.getByRole("region", { name: "Legend" })).not.toContainText("Hare");
  expect(await countColours(page, "#map")).toBeGreaterThan(500);
});

test("when every plant and orgot has died, the run pauses with a notice", async ({ page }) => {
  await openMeadow(page, { width: 12, height: 12 });
  await getButton(page, "Life").click();
  await getButton(page, "Remove").click();
  await page.getByRole("slider", { name: "Size" }).fill("12");
  await page.mouse.click(...(await getMapPoint(page)));
  await getButton(page, "Run").click();
  await expect(getNotice(page)).toContainText("No plant or orgot is alive");
  await expect(getButton(page, "Run")).toBeVisible();
});

test("laws change live, and marking a species offers to reset its chloroplasts", async ({ page }) => {
  await openMeadow(page);
  await getTab(page, "Laws").click();
  await enterText(page, "Day length value", "50");
  await page.getByLabel("Pond mode").check();
  await page.getByText("Repopulation", { exact: true }).click();
  await page.getByRole("checkbox", { name: "Hare" }).click();
  await getButton(page, "Reset to 16,000").click();
  await expect(page.getByRole("checkbox", { name: "Hare" })).toBeChecked();
  await expectAccessible(page);
  const world = await downloadWorld(page);
  expect([world.roster().settings, world.genome({ orgot: 1 })]).toMatchObject([
    { day_length: 50, pond_mode: true },
    { chloroplasts: 16000 },
  ]);
});

test("a number field rejects or normalises its text, and reports which", async ({ page }) => {
  await openMeadow(page);
  await getTab(page, "Laws").click();
  const cases = [
    ["Sunlight", "", "1", "Kept 1"],
    ["Sunlight", "abc", "1", "Kept 1: it must be a number from 0 to 10."],
    ["Sunlight", "1,5", "1.5", "Read as 1.5."],
    ["Year length", "2,400", "2400", "Read as 2400."],
  ];
  for (const [name, text, value, expectedMessage] of cases) {
    await enterText(page, `${name} value`, text);
    const field = page.getByRole("textbox", { name: `${name} value` });
    await expect(field).toHaveValue(value);
    await expect(field).toHaveAccessibleDescription(new RegExp(expectedMessage));
  }
});
