// The Microbes scene.
import {
  captureDownload,
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getNotice,
  getPanel,
  getTab,
  openSave,
  test,
  World,
} from "./page.js";

const readNumber = async (locator) => Number((await locator.textContent()).replaceAll(",", ""));
const getResidentButtons = (page) =>
  page.getByRole("list", { name: "Species in this patch" }).getByRole("button");

async function openMicrobesScene(page, epochCount) {
  using world = World.create({ seed: 9, width: 96, height: 72, settings: { sea: 0.7 } });
  world.evolve(epochCount);
  await openSave(page, world);
  await getButton(page, "Microbes").click();
  await expect(page.locator("#epoch")).toHaveText(String(epochCount));
  return world.microbes();
}

test("a patch shows its species, its energy, the last round, the tree and the history", async ({ page }) => {
  const report = await openMicrobesScene(page, 40);
  const abyss = report.patches.find(({ biome }) => biome === "abyss");
  await page.locator(`.atlas g[data-patch="${abyss.number}"]`).dispatchEvent("click");
  await expect(page.getByRole("heading", { name: `Energy flow: ${abyss.name}` })).toBeVisible();
  await expect(getResidentButtons(page)).toHaveCount(abyss.residents.length);
  await expect(page.locator(".hotspot")).toHaveCount(abyss.residents.length);
  await expectAccessible(page);

  using world = await downloadWorld(page);
  const csv = await captureDownload(page, () => getButton(page, "Download CSV").click());
  expect(csv.toString()).toBe(`\uFEFF${world.csv({ view: "microbe_energy", patch: abyss.number })}`);
  const { species } = abyss.residents.find((resident) => world.microbeRound(resident.species));
  const { entrants, winner } = world.microbeRound(species);
  await page.locator(".plot").getByRole("button", { name: species }).click();
  await expect(getPanel(page).getByRole("heading", { name: species })).toBeVisible();
  await expect(getPanel(page).locator(".round td:last-child")).toHaveText(
    entrants.map(({ score }) => score.toLocaleString("en-US")),
  );
  await expect(getPanel(page).locator(".round tr").nth(winner)).toContainText("won");

  await getButton(page, "Tree").click();
  await page.getByLabel("All patches together").check();
  await expect(page.locator(".hotspot")).toHaveCount(report.species.length);
  const extinct = report.species.find(({ extinction }) => extinction !== null);
  await page.locator(".plot").getByRole("button", { name: extinct.name }).click();
  await expect(getPanel(page)).toContainText(`gone since epoch ${extinct.extinction}`);
  await getButton(page, "History").click();
  await expect(page.locator(".feed li").first()).toContainText("Epoch");
  await expectAccessible(page);
  await getButton(page, "Ways of life").click();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Predators");
});

test("the editor's prediction updates with each organelle, and matches the population after release", async ({
  page,
}) => {
  await openMicrobesScene(page, 40);
  await getTab(page, "Cell editor").click();
  const predicted = page.locator("#predicted");
  await expect(predicted).toHaveText(/\d/);
  const initialPrediction = await predicted.textContent();
  await getButton(page, "Add one pilus").press("Enter");
  await expect(predicted).not.toHaveText(initialPrediction);
  const expected = await predicted.textContent();
  await expectAccessible(page);

  const name = "<img src=x onerror=alert(1)>";
  await getPanel(page).getByLabel("Name").fill(name);
  await getButton(page, "Release here").click();
  await getNotice(page).getByRole("button", { name: "Run one epoch" }).click();
  await expect(page.locator("#epoch")).toHaveText("41");
  await expect(getResidentButtons(page).filter({ hasText: name }).locator("span").last()).toHaveText(
    expected,
  );
  await expect(page.locator("main img")).toHaveCount(0);
});

test("deep time shows progress, can be cancelled, and is undone as one command", async ({ page }) => {
  await openMicrobesScene(page, 0);
  await getButton(page, "Deep time").click();
  await expect(page.locator("#epoch")).toHaveText("300");
  await page.getByLabel("Epochs of deep time").selectOption("10000");
  await getButton(page, "Deep time").click();
  await expect(page.getByRole("progressbar", { name: "Deep time" })).toBeVisible();
  await getButton(page, "Cancel").click();
  await expect(getButton(page, "Deep time")).toBeVisible();
  using world = await downloadWorld(page);
  const [firstEpochCount, secondEpochCount] = world
    .scenario()
    .commands.map((timedCommand) => timedCommand.do.deep_time.epochs);
  expect([firstEpochCount, secondEpochCount > 0 && secondEpochCount < 10_000]).toEqual([300, true]);
  await expect.poll(() => readNumber(page.locator("#epoch"))).toBe(300 + secondEpochCount);
  await getButton(page, "Undo").click();
  await expect(page.locator("#epoch")).toHaveText("300");
});

test("with the microbes removed the view shows a hint, and undo restores them", async ({ page }) => {
  await openMicrobesScene(page, 5);
  await getButton(page, "Remove the microbes everywhere").click();
  await expect(page.locator(".sheet .empty")).toContainText("No microbe lives here");
  await expect(getResidentButtons(page)).toHaveCount(0);
  await getButton(page, "Undo").click();
  await expect(getResidentButtons(page).first()).toBeVisible();
});
