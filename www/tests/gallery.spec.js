// Checks the claims of each gallery caption and tour stop, in the simulation and on screen.
import worlds from "../src/gallery/worlds.json" with { type: "json" };
import { Dish, expect, getButton, openFile, openTinyWorld, test, World } from "./page.js";
import { measurePixelFraction } from "./pixels.js";

const findEntry = (name) => worlds.find((entry) => entry.name === name);
const createWorld = (name) => World.create(findEntry(name).source.scenario);
const stepTo = (world, tick) => world.step(tick - world.status().tick);
const listAnimals = (world) => world.summary().species.filter(({ level }) => level !== "plant");

function inspectTiles(world, [left, top, right, bottom], stride = 1) {
  const reports = [];
  for (let y = top; y < bottom; y += stride)
    for (let x = left; x < right; x += stride) reports.push(world.inspect({ tile: [x, y] }));
  return reports;
}

const computeFraction = (items, predicate) => items.filter(predicate).length / items.length;

/** Groups tile reports into sets of adjacent tiles, each as a set of "x,y". */
function findComponents(reports) {
  const unvisited = new Set(reports.map(({ position }) => String(position)));
  const components = [];
  for (const startKey of unvisited) {
    const component = new Set([startKey]);
    for (const key of component) {
      unvisited.delete(key);
      const [x, y] = key.split(",").map(Number);
      const east = x + (y % 2);
      const neighbours = [
        [x - 1, y],
        [x + 1, y],
        ...[y - 1, y + 1].flatMap((row) => [
          [east - 1, row],
          [east, row],
        ]),
      ];
      for (const neighbour of neighbours.map(String)) if (unvisited.has(neighbour)) component.add(neighbour);
    }
    components.push(component);
  }
  return components;
}

async function openEntry(page, name) {
  await getButton(page, "Gallery").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: findEntry(name).title })
    .click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("the living planet has fifteen biomes, and hunters on land and at sea", () => {
  using world = createWorld("planet");
  stepTo(world, 300);
  expect(new Set(inspectTiles(world, [0, 0, 256, 192]).map(({ biome }) => biome)).size).toBe(15);
  const hunters = listAnimals(world).filter(({ level, eaten }) => level === "secondary" && eaten > 0);
  expect(new Set(hunters.map(({ name }) => world.genome({ species: name }).walk))).toEqual(
    new Set([true, false]),
  );
});

test("the voles of different islands become different species", () => {
  using world = createWorld("archipelago");
  const isLand = ({ facts }) => /^\d/.test(new Map(facts).get("Elevation") ?? "");
  const islands = findComponents(inspectTiles(world, [0, 0, 80, 48]).filter(isLand));
  function findMainSpecies(island) {
    const ids = [...island].map((key) => world.findOrgotOnTile(...key.split(",").map(Number)));
    const names = ids.filter(Boolean).map((orgot) => world.design({ orgot }).name);
    const groups = [...Map.groupBy(names, (name) => name).values()];
    return groups.sort((first, second) => second.length - first.length)[0]?.[0];
  }
  const listMainSpecies = () => islands.filter(({ size }) => size >= 60).map(findMainSpecies);
  expect(new Set(listMainSpecies())).toEqual(new Set(["Island vole"]));
  stepTo(world, 10_000);
  expect(new Set(listMainSpecies().filter(Boolean)).size).toBeGreaterThanOrEqual(4);
});

test("a mass extinction kills 19 of 20 animals, and the survivors' descendants take up new diets", () => {
  using world = createWorld("second-radiation");
  const [before, during, after, recovered] = [7999, 8700, 9500, 18_000].map((tick) => {
    stepTo(world, tick);
    const living = listAnimals(world).filter(({ population }) => population > 0);
    return {
      population: living.reduce((sum, { population }) => sum + population, 0),
      dietCount: new Set(living.map(({ diet }) => diet)).size,
    };
  });
  expect(during.population).toBeLessThan(before.population / 20);
  expect(after.dietCount).toBeLessThanOrEqual(before.dietCount / 2);
  expect(recovered.dietCount).toBeGreaterThanOrEqual(before.dietCount);
});

test("one marker allele reaches fixation on each island, and the islands differ", () => {
  using world = createWorld("islands");
  stepTo(world, 8000);
  const isLand = ({ facts }) => /^\d/.test(new Map(facts).get("Elevation") ?? "");
  const islands = findComponents(inspectTiles(world, [0, 0, 64, 38]).filter(isLand));
  const genotypes = islands.map((island) => {
    const ids = [...island].map((key) => world.findOrgotOnTile(...key.split(",").map(Number)));
    return [...new Set(ids.filter(Boolean).map((orgot) => world.genome({ orgot }).marker))].join();
  });
  expect(genotypes.filter(Boolean).sort()).toEqual(["A/A", "A/A", "B/B", "B/B"]);
});

test("the ice age has its ice in the north, and most of its plants and animals in the south", () => {
  using world = createWorld("ice-age");
  stepTo(world, 100);
  const [north, south] = [0, 96].map((top) => inspectTiles(world, [0, top, 256, top + 96], 4));
  const isIce = ({ biome }) => /^Ice/.test(biome);
  expect(computeFraction(north, isIce)).toBeGreaterThan(0.15);
  expect(computeFraction(south, isIce)).toBeLessThan(0.05);
  for (const kind of ["plant", "orgot"])
    expect(computeFraction(south, (tile) => tile[kind])).toBeGreaterThan(
      1.5 * computeFraction(north, (tile) => tile[kind]),
    );
});

for (const [name, area, [beforeTick, bareTick, regrownTick]] of [
  ["wildfire", [22, 10, 42, 30], [895, 1400, 2900]],
  ["impact", [33, 20, 47, 34], [289, 300, 4000]],
])
  test(`the middle of ${name} loses its plants, and plants and animals return`, () => {
    using world = createWorld(name);
    const measureCover = (tick) => {
      stepTo(world, tick);
      return computeFraction(inspectTiles(world, area), ({ plant }) => plant);
    };
    const coverBefore = measureCover(beforeTick);
    expect(measureCover(bareTick)).toBeLessThan(coverBefore / 3);
    expect(measureCover(regrownTick)).toBeGreaterThan(coverBefore * 0.7);
    expect(computeFraction(inspectTiles(world, area), ({ orgot }) => orgot)).toBeGreaterThan(0.1);
  });

test("each of the thirty plagues causes deaths, and the herbivores survive them", () => {
  using world = createWorld("plague");
  stepTo(world, 599);
  let deathCount = 0;
  for (let outbreak = 1; outbreak <= 30; outbreak++) {
    world.step(600);
    const total = listAnimals(world).reduce((sum, { deaths }) => sum + deaths.plague, 0);
    expect(total - deathCount, `outbreak ${outbreak}`).toBeGreaterThan(50);
    deathCount = total;
  }
  expect(listAnimals(world).find(({ level }) => level === "primary").population).toBeGreaterThan(100);
});

test("the four wells each evolve a diet of their own", () => {
  using dish = Dish.create(findEntry("wells").dish, { seed: findEntry("wells").seed });
  dish.step(5000);
  const diets = [
    [12, 12],
    [36, 12],
    [12, 36],
    [36, 36],
  ].map(([x, y]) => {
    const cells = inspectTiles(dish, [x - 10, y - 10, x + 10, y + 10], 2).filter(({ cell }) => cell);
    const groups = Object.values(
      Object.groupBy(
        cells.map(({ cell }) => [...cell.diet].sort().join("")),
        String,
      ),
    );
    return groups.find((group) => group.length > 0.8 * cells.length)?.[0];
  });
  expect(new Set(diets.filter(Boolean)).size, String(diets)).toBe(4);
});

test("the colony's cells form a chain from one spring to the other, with open valves", () => {
  using dish = Dish.create(findEntry("colony").dish);
  let chainCount = 0;
  for (let sample = 0; sample < 20; sample++) {
    dish.step(100);
    const cells = inspectTiles(dish, [0, 2, 37, 11]).filter(({ cell }) => cell);
    const spansBothSprings = (component) =>
      [4, 32].every((x) => [...component].some((key) => key.startsWith(`${x},`)));
    chainCount += findComponents(cells).some(spansBothSprings);
    expect(computeFraction(cells, ({ cell }) => /valve/i.test(cell.latched.join()))).toBeGreaterThan(0.7);
  }
  expect(chainCount).toBeGreaterThanOrEqual(18);
});

test("the pond is bright at the top and dark at the bottom", async ({ page }) => {
  await openTinyWorld(page);
  await openEntry(page, "pond");
  const isDark = ([red, green, blue]) => red + green + blue < 220;
  await expect.poll(() => measurePixelFraction(page, [0.2, 0.8, 0.8, 0.9], isDark)).toBeGreaterThan(0.8);
  await expect.poll(() => measurePixelFraction(page, [0.2, 0.1, 0.8, 0.2], isDark)).toBeLessThan(0.2);
});

test("each world opens with its own layer, chart and tool, regardless of the previous world's", async ({
  page,
}) => {
  await openTinyWorld(page);
  const expectPressed = (name, isPressed) =>
    expect(getButton(page, name)).toHaveAttribute("aria-pressed", String(isPressed));
  await openEntry(page, "islands");
  await expect(page.getByRole("region", { name: "Legend" })).toContainText("Marker");
  await getButton(page, "Trails").click();
  await getButton(page, "Disaster").click();
  await page.getByLabel("Log scale").check();
  await getButton(page, "Pause").click();
  await openEntry(page, "wildfire");
  await getButton(page, "Pause").click();
  await expect(page.getByLabel("Layer")).toHaveValue("biomes");
  await expect(page.getByLabel("Log scale")).not.toBeChecked();
  for (const [name, isPressed] of Object.entries({
    Trails: true,
    Legend: false,
    Disaster: false,
    Plants: true,
  }))
    await expectPressed(name, isPressed);
  await openEntry(page, "pond");
  await expectPressed("Animals", true);
  await openFile(page, "world.json", JSON.stringify({ seed: 9, width: 8, height: 8 }));
  await expect(page.getByText("seed 9")).toBeVisible();
  await expect(page.getByLabel("Speed")).toHaveAttribute("aria-valuetext", "4 ticks a second");

  await openEntry(page, "wells");
  await getButton(page, "Pause").click();
  await expect(page.locator("#colouring")).toHaveValue("diet");
  await expectPressed("Diets", true);
  await openEntry(page, "colony");
  await expect(page.locator("#colouring")).toHaveValue("lineage");
  await expectPressed("Population", true);
});

test("the tour shows each part that it points at, even from a lesson that opens zoomed out", async ({
  page,
}) => {
  await page.goto("./#lesson=vents");
  await getButton(page, "Gallery").click();
  await getButton(page, "Take the tour").click();
  await expect(page.getByRole("tab", { name: "Laws" })).toBeVisible();
  await page.locator("#map").press("n");
  await expect(page.locator("#orgot-id")).toBeVisible();
  for (const name of ["Next", "Next", "Next", "Next", "Done"]) {
    await expect(page.locator("[data-tour-target]")).toBeInViewport();
    await getButton(page, name).click();
  }
});
