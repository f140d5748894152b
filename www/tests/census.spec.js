import {
  captureDownload,
  countColours,
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getMapPoint,
  getNotice,
  getPanel,
  openMeadow,
  openSave,
  readTick,
  test,
  World,
} from "./page.js";

const MARKUP_NAME = "<img src=x onerror=alert(1)>";

/** A world with a history: a split, an extinction, a drought and a name that looks like markup. */
function createWorldWithHistory() {
  const world = World.create({ seed: 9, width: 64, height: 48, settings: { founders: 2 } });
  const longLivedGenes = { leaves: 1, life_span: 20000, adult_age: 5000, water_max: 5000, food_max: 4000 };
  const species = { name: "Hare", level: "primary", genome: { ...longLivedGenes, size: 1, weapons: 1 } };
  world.command({ new_species: { species, founders: 70 } });
  for (const orgot of world.orgots("Hare").slice(0, 30))
    world.editGenome({ orgot }, { stealth: 1, vision: 0, roaming: 0, food_size: 1 });
  world.command({ new_species: { species: { name: MARKUP_NAME, level: "primary" }, near: [10, 10] } });
  world.command({ set: { upkeep: 0.5 } });
  world.step(1000);
  world.command({ disaster: { kind: "drought", at: [50, 40], radius: 3 } });
  world.step(1100);
  return world;
}

async function openCensus(page, world, view) {
  await openSave(page, world);
  await getButton(page, "Census").click();
  if (view) await getButton(page, view).click();
}

const getCensusPane = (page) => page.getByRole("region", { name: "Census", exact: true });
const downloadExport = (page, format) =>
  captureDownload(page, () => getButton(page, `Download ${format}`).click());

test("every view draws, has a table, and downloads what the API returns", async ({ page }) => {
  using world = createWorldWithHistory();
  await openCensus(page, world);
  const of = { species: world.roster().species.find(({ level }) => level !== "plant").name };
  const animals = { level: "animals" };
  const views = {
    "By species": { view: "populations", of: animals },
    "By level": { view: "levels" },
    "By biome": { view: "biomes", of: animals },
    "Predator and prey": { view: "phase" },
    "Spread now": { view: "gene_spread", of, gene: "size" },
    "Through time": { view: "gene_history", of, gene: "size" },
    Alleles: { view: "alleles", of, gene: "coat" },
    Genotypes: { view: "genotypes", of, gene: "coat" },
    "Births and deaths": { view: "births_and_deaths", of },
    "Causes of death": { view: "deaths", of },
    "Life spans": { view: "life_spans", of },
    "Ages now": { view: "ages", of },
    "Food web": { view: "food_web" },
    "Energy pyramid": { view: "pyramid" },
    "Tree of life": { view: "tree" },
    Diversity: { view: "diversity" },
    History: { view: "feed" },
  };
  await expect(getCensusPane(page).getByRole("navigation").getByRole("button")).toHaveText(
    Object.keys(views),
  );
  for (const [label, query] of Object.entries(views)) {
    await getButton(page, label).click();
    if (query.view === "feed") await expect(page.locator(".feed")).toContainText(`${MARKUP_NAME} died out`);
    else await expect.poll(() => countColours(page, "#figure"), label).toBeGreaterThan(20);
    expect(String(await downloadExport(page, "CSV")), label).toBe(`\uFEFF${world.csv(query)}`);
    expect(String(await downloadExport(page, "SVG")), label).toBe(world.svg(query));
    if (["populations", "food_web", "tree", "feed"].includes(query.view)) await expectAccessible(page);
    await getButton(page, "Table").click();
    await expect(page.getByRole("dialog").getByRole("row").nth(1)).toBeVisible();
    await getButton(page, "Close").click();
  }
  const png = await downloadExport(page, "PNG");
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual(["PNG", 2200]);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a view's options change it, and it shows values by pointer and by keyboard", async ({ page }) => {
  using world = createWorldWithHistory();
  await openCensus(page, world, "Through time");
  await page.getByLabel("Show").selectOption({ label: "Hare" });
  await getCensusPane(page).getByLabel("Gene", { exact: true }).selectOption("stealth");
  await expect(getCensusPane(page).getByRole("heading")).toHaveText("Stealth, through time: Hare");
  await page.locator("#figure").hover({ position: { x: 200, y: 100 } });
  const box = await page.locator("#figure").boundingBox();
  expect((await page.locator(".plot .rule").boundingBox()).x - box.x).toBeGreaterThan(180);
  await page.mouse.move(0, 0);
  await page.locator(".plot").press("ArrowRight");
  await expect(page.locator(".tooltip")).toContainText("Tick 0");
  await page.locator(".plot").press("ArrowLeft");
  await expect(page.locator(".tooltip")).toContainText(/Tick 2,100Hare 0\.[34]/);

  await getButton(page, "By species").click();
  const readFigureImage = () => page.locator("#figure").evaluate((canvas) => canvas.toDataURL());
  await expect.poll(() => countColours(page, "#figure")).toBeGreaterThan(20);
  const linearScaleImage = await readFigureImage();
  await page.getByLabel("Log scale").check();
  await expect.poll(readFigureImage).not.toBe(linearScaleImage);
  await getButton(page, "Causes of death").click();
  await page.getByLabel("Show").selectOption({ label: "All plants" });
  await page.getByLabel("Only the last year or two").check();
  await getButton(page, "Step").click();
  await expect(getCensusPane(page)).toContainText("to 2,101");
});

test("a branch of the tree opens its species' history, and a feed entry jumps to its tile", async ({
  page,
}) => {
  using world = createWorldWithHistory();
  const split = world.census("feed").find(({ kind }) => kind === "split");
  await openCensus(page, world, "Tree of life");
  await getButton(getCensusPane(page), split.species).click();
  await expect(getPanel(page).getByRole("heading", { name: split.species })).toBeVisible();
  await expect(getPanel(page)).toContainText(/Stealth0\.[34]\d* → (1|0\.9)/);
  await expect(getPanel(page).locator(".range .now")).not.toHaveAttribute("d", "");
  await getButton(getCensusPane(page), MARKUP_NAME).click();
  await expect(getPanel(page)).toContainText("died out, mostly of starvation");
  await expect(getPanel(page).locator(".range .ever")).not.toHaveAttribute("d", "");
  await expectAccessible(page);

  await getButton(page, "History").click();
  await page.locator(".feed .disaster").getByRole("button", { name: "Show on the map" }).click();
  await expect(page.locator("#map")).toBeFocused();
  await expect(page.locator("#tile")).toHaveText("50, 40");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  const orgot = Number(await page.locator("#orgot-id").textContent());
  expect(world.inspect({ orgot }).position).toEqual([49, 40]);
});

test("a run stops at a tick, a population level or an extinction", async ({ page }) => {
  await openMeadow(page);
  await page.getByLabel("Speed").fill("0");
  await getButton(page, "Stop at…").click();
  await page.getByRole("textbox", { name: "Tick" }).fill("10k");
  await getButton(page, "Run until then").click();
  await expect(page.getByRole("dialog")).toContainText("it must be a whole number");
  await page.getByRole("textbox", { name: "Tick" }).fill("123");
  await expectAccessible(page);
  await getButton(page, "Run until then").click();
  await expect(getNotice(page)).toContainText("Stopped at tick 123.");
  await expect(getButton(page, "Run")).toBeVisible();
  expect((await downloadWorld(page)).summary().tick).toBe(123);
  await expect(page.getByLabel("Speed")).toHaveValue("0");

  await getButton(page, "Stop at…").click();
  await page.getByLabel("A population level").check();
  await page.getByLabel("When").selectOption({ label: "Hare" });
  await page.getByLabel("Direction").selectOption("at_most");
  await getButton(page, "Run until then").click();
  await expect(page.getByRole("alert")).toHaveText("That is so already. Hare: 1 alive.");
  await page.getByLabel("An extinction").check();
  await getButton(page, "Run until then").click();
  await expect(getNotice(page)).toContainText("Hare died out, of thirst.");
  const [hare] = (await downloadWorld(page)).census({ view: "tree", of: "Hare" });
  await expect.poll(() => readTick(page)).toBe(hare.extinction);
});

test("on total extinction the run pauses, shows the cause, keeps the charts and offers a rewind", async ({
  page,
}) => {
  using world = World.create({ seed: 9, width: 16, height: 16, catalogue: [], settings: { sea: 0 } });
  world.command({ new_species: { species: { name: "Hare", level: "primary" } } });
  world.command({ remove_microbes: {} });
  await openCensus(page, world);
  await page.getByLabel("Speed").fill("8");
  await getButton(page, "Run").click();
  await expect(getNotice(page)).toContainText("Everything has died");
  await expect(getNotice(page)).toContainText("Hare died out, mostly of starvation");
  await expect(getButton(page, "Run")).toBeVisible();
  expect(await countColours(page, "#figure")).toBeGreaterThan(20);
  await getButton(page, "Rewind to tick 0").click();
  await expect.poll(() => readTick(page)).toBe(0);
  expect((await downloadWorld(page)).summary().hash).toBe(world.summary().hash);

  await getButton(page, "Planet").click();
  await getButton(page, "Disaster").click();
  await getButton(page, "Meteor").click();
  await page.getByLabel("Size").fill("40");
  await page.mouse.click(...(await getMapPoint(page)));
  await getButton(page, "Run").click();
  await getButton(page, "Go back to before the meteor").click();
  await expect(page.getByRole("list", { name: "Populations" })).toContainText("Hare20");
});

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true });

  test("the census fits the viewport, and shows values by touch", async ({ page }) => {
    using world = createWorldWithHistory();
    await openCensus(page, world);
    for (const label of ["Food web", "History", "Ages now"]) {
      await page.getByLabel("View", { exact: true }).selectOption({ label });
      await expect(getCensusPane(page).getByRole("heading")).toContainText(label);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
    await expect.poll(() => countColours(page, "#figure")).toBeGreaterThan(20);
    await page.locator("#figure").tap();
    await expect(page.locator(".tooltip")).toContainText("Females");
    await expectAccessible(page);
  });
});
