import { readFileSync } from "node:fs";
import {
  expect,
  expectAccessible,
  getButton,
  getNotice,
  openFile,
  openSave,
  openTinyWorld,
  test,
  World,
} from "./page.js";
import { getResultsPane } from "./storage.js";

const getCard = (page, name) => page.getByRole("group", { name, exact: true });
const readFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

async function runExperiment(page, runCount) {
  await getButton(page, "Run the experiment").click();
  await expect(getResultsPane(page).getByRole("heading")).toContainText(`: ${runCount} runs`, {
    timeout: 90_000,
  });
  await expect(getResultsPane(page).getByRole("progressbar")).toHaveCount(0);
}

async function enterNumber(scope, name, value) {
  const field = scope.getByRole("textbox", { name });
  await field.fill(String(value));
  await field.press("Enter");
}

test("the form shows an error in its measure's card, ignores hidden fields, and names measures", async ({
  page,
}) => {
  using world = World.create({ seed: 9, width: 24, height: 20, settings: { founders: 2, sea: 0 } });
  await openSave(page, world);
  await getButton(page, "Experiment").click();
  await enterNumber(page, "Seeds (replicates)", 1);
  await enterNumber(page, "Ticks in a run", 50);
  for (let count = 0; count < 3; count++) await getButton(page, "Measure another thing").click();
  const [firstCard, secondCard] = [getCard(page, "Measure 1"), getCard(page, "Measure 2")];

  await secondCard.getByLabel("Take").selectOption("mean");
  await enterNumber(secondCard, "From tick", 900);
  await expect(secondCard.getByRole("alert")).toHaveText(
    "It starts from tick 900, which is after its last tick, 50.",
  );
  await getButton(page, "Run the experiment").click();
  await expect(getNotice(page)).toContainText("Measure 2: it starts from tick 900");
  await secondCard.getByLabel("Take").selectOption("final");
  await expect(secondCard.getByRole("alert")).toHaveCount(0);
  // Plants have no alleles, so the form must choose animals instead.
  await secondCard.getByLabel("Measure").selectOption("allele");

  await firstCard.getByLabel("Measure").selectOption("deaths");
  await firstCard.getByLabel("Cause").selectOption({ label: "old age" });
  await expect(firstCard.getByLabel("Name")).toHaveAttribute("placeholder", "animals old age deaths (final)");
  await firstCard.getByLabel("Name").pressSequentially("died old");
  await firstCard.getByLabel("Take").selectOption("max");
  await expectAccessible(page);
  await runExperiment(page, 3);
  await expect(getResultsPane(page).getByRole("group", { name: "Measure" }).getByRole("button")).toHaveText([
    "died old",
    "animals coat allele (final)",
    "plant population (final)",
    "plant population (final) 2",
  ]);
});

test("the table counts runs that never crossed, and gives units and the reasons for blanks", async ({
  page,
}) => {
  const { experiment } = JSON.parse(readFile("lessons/drift.json"));
  const measures = [experiment.measures[2], { name: "r", of: "Beetle", take: "growth_rate", from: 300 }];
  await openTinyWorld(page);
  await openFile(page, "drift.json", JSON.stringify({ ...experiment, measures, seeds: 9, ticks: 700 }));
  await expect(getCard(page, "Measure 1").getByLabel("Of", { exact: true })).toHaveValue(/Beetle/);
  await runExperiment(page, 18);
  await expect(getResultsPane(page).getByRole("columnheader", { name: "Median (tick)" })).toBeVisible();
  await expect(
    getResultsPane(page).getByRole("row", { name: /^large jar 9 0 \(0%\) after 700/ }),
  ).toBeVisible();
  await expect(
    getResultsPane(page).getByRole("row", { name: /^small jar 9 [5-8] \([\d.]+%\) \d+ / }),
  ).toBeVisible();
  await expectAccessible(page);
  await getResultsPane(page).getByRole("button", { name: "r", exact: true }).click();
  await expect(getResultsPane(page).getByRole("columnheader", { name: "Mean (per tick)" })).toBeVisible();
  await expect(getResultsPane(page)).toContainText('No value in 9 of 9 runs of "large jar": it did not rise');
});

test("a results file that was saved as Windows-1252 keeps its measures", async ({ page }) => {
  const text = readFile("tests/saves/results-format-1.csv");
  const createFile = (name, buffer) => ({ name, mimeType: "text/csv", buffer });
  await openTinyWorld(page);
  await page
    .locator("header input[type=file]")
    .setInputFiles([
      createFile("a.csv", Buffer.from(`sep=,\r\n${text.replaceAll(",,,1,", ",,,2,")}`, "latin1")),
      createFile("b.csv", Buffer.from(text)),
    ]);
  await expect(getResultsPane(page).getByRole("group", { name: "Measure" }).getByRole("button")).toHaveText([
    "capacity K",
    "late mean",
    "growth rate r",
    "fit R²",
  ]);
});

test("the census's tables name causes in words, and give the unit of rates", async ({ page }) => {
  using world = World.create({ seed: 9, width: 24, height: 20, settings: { founders: 2, sea: 0 } });
  world.step(300);
  await openSave(page, world);
  await getButton(page, "Census").click();
  for (const [view, text] of [
    ["Causes of death", "old age"],
    ["Births and deaths", "Individuals per 100 ticks"],
  ]) {
    await getButton(page, view).click();
    await expect(page.getByRole("heading", { name: view })).toBeVisible();
    await getButton(page, "Table").click();
    await expect(page.getByRole("dialog")).toContainText(text);
    await expect(page.getByRole("dialog")).not.toContainText("_");
    await getButton(page, "Close").click();
  }
});
