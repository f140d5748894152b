import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import worlds from "../src/gallery/worlds.json" with { type: "json" };
import {
  captureDownload,
  countColours,
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getNotice,
  getPanel,
  openFile,
  openSave,
  openTinyWorld,
  readTick,
  test,
  World,
} from "./page.js";
import { waitUntilStored } from "./storage.js";

const CLI_PATH = new URL("../../target/debug/orgot", import.meta.url).pathname;
const runCli = (...args) => execFileSync(CLI_PATH, args.map(String), { encoding: "utf8" });
const growthLesson = JSON.parse(readFileSync(new URL("../../lessons/growth.json", import.meta.url)));

const getResultsPane = (page) => page.getByRole("region", { name: "Results" });
const downloadCsv = async (page) =>
  String(await captureDownload(page, () => getButton(page, "Download CSV").click())).replace("\uFEFF", "");

async function runToCompletion(page, buttonName, runCount) {
  await getButton(page, buttonName).click();
  await expect(getResultsPane(page).getByRole("heading")).toContainText(`: ${runCount} runs`, {
    timeout: 90_000,
  });
  await expect(getResultsPane(page).getByRole("progressbar")).toHaveCount(0);
}

test("a lesson run from its link exports the same CSV as the command line's joined shards", async ({
  page,
}, testInfo) => {
  await page.goto("./#lesson=growth");
  await expect(getButton(page, "Next")).toBeDisabled();
  await page
    .getByRole("radio")
    .nth(growthLesson.prediction.answer - 1)
    .check();
  await expectAccessible(page);
  await getButton(page, "Next").click();
  await expect(getButton(page, "Disaster")).toBeHidden();
  await page.getByLabel("Speed").fill("8");
  await getButton(page, "Run the world").click();
  await expect(getNotice(page)).toContainText("Stopped at tick");
  expect(await readTick(page)).toBe(growthLesson.steps[0].until ?? growthLesson.experiment.ticks);
  await waitUntilStored(page);
  await page.reload();
  for (const { text, controls = [] } of growthLesson.steps) {
    await expect(getPanel(page)).toContainText(text);
    await expect(getPanel(page).locator(".spec")).toHaveCount(controls.length);
    await getButton(page, "Next").click();
  }
  const runCount = runCli("sweep", "growth", "--estimate").split(" ")[0];
  await runToCompletion(page, "Run the replicates", runCount);
  await expectAccessible(page);
  const csv = await downloadCsv(page);
  await getButton(page, "Next").click();
  await expect(getPanel(page)).toContainText(`${growthLesson.result}You predicted it`);

  const seed = csv.split("\n")[1].split(",")[8];
  const [firstShardPath, secondShardPath, joinedPath] = ["1", "2", "all"].map((name) =>
    testInfo.outputPath(`${name}.csv`),
  );
  for (const [shard, shardPath] of [
    ["1/2", firstShardPath],
    ["2/2", secondShardPath],
  ])
    runCli("sweep", "growth", "--first-seed", seed, "--shard", shard, "--csv", shardPath);
  runCli("join", secondShardPath, firstShardPath, "--csv", joinedPath);
  expect(`\uFEFF${csv}`).toBe(readFileSync(joinedPath, "utf8"));
});

test("an experiment is designed and run, a replicate opens as a world, and files pool", async ({
  page,
}, testInfo) => {
  using world = World.create({ seed: 9, width: 32, height: 24, settings: { founders: 2, sea: 0 } });
  await openSave(page, world);
  await getButton(page, "Experiment").click();
  await page.getByLabel("Values").selectText();
  await page.keyboard.type("0,5 3");
  await page.getByLabel("Of", { exact: true }).selectOption("All plants");
  const fillField = (name, text) => page.getByRole("textbox", { name }).fill(text);
  await fillField("Seeds (replicates)", "2");
  await fillField("Ticks in a run", "400");
  await runToCompletion(page, "Run the experiment", 6);
  await expectAccessible(page);
  const firstCsv = await downloadCsv(page);
  expect(await countColours(page, "#figure")).toBeGreaterThan(50);

  await getResultsPane(page).locator(".plot").press("ArrowLeft");
  await expect(page.locator(".tooltip")).toContainText("sunlight 3, seed 2");
  await page.keyboard.press("Enter");
  await expect(getNotice(page)).toContainText('"sunlight 3" on seed 2');
  const plants = (await downloadWorld(page)).census("levels").findLast(({ level }) => level === "plant");
  expect(firstCsv).toContain(`sunlight,3,,,2,plant population (final),${plants.population},`);

  await getButton(page, "Back to the results").click();
  const experiment = JSON.parse(
    await captureDownload(page, () => getButton(page, "Download its file").click()),
  );
  const runSweep = (changes) => {
    const path = testInfo.outputPath("sweep.csv");
    execFileSync(CLI_PATH, ["sweep", "-", "--csv", path], {
      input: JSON.stringify({ ...experiment, ...changes }),
    });
    return readFileSync(path, "utf8");
  };
  const classmateCsv = runSweep({ first_seed: 11 }).replaceAll("\n", "\r\n");
  const createFile = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  const poolFiles = (...files) => page.locator("header input[type=file]").setInputFiles(files);
  await poolFiles(createFile("a.csv", firstCsv), createFile("b.csv", `\uFEFF${classmateCsv}`));
  await expect(getNotice(page)).toContainText("12 runs in all");
  await poolFiles(createFile("c.csv", runSweep({ ticks: 1 })), createFile("a.csv", firstCsv));
  await expect(getNotice(page)).toContainText("cannot be pooled");
  await expect(getResultsPane(page).getByRole("row", { name: /^sunlight 3 4 / })).toBeVisible();
});

test("a measure keeps its cause through an edit, and the form and its results survive a reload", async ({
  page,
}) => {
  await openTinyWorld(page);
  const measures = [{ quantity: "deaths", cause: "thirst" }];
  const experiment = {
    name: "Dry",
    scenario: { width: 8, height: 8 },
    vary: [],
    measures,
    seeds: 2,
    ticks: 9,
  };
  await openFile(page, "dry.json", JSON.stringify(experiment));
  await page.getByLabel("Take").selectOption("max");
  await runToCompletion(page, "Run the experiment", 2);
  expect(await downloadCsv(page)).toContain("thirst");
  expect(String(await captureDownload(page, () => getButton(page, "Download SVG").click()))).toContain(
    "Dry: ",
  );

  await page.getByRole("textbox", { name: "Seeds (replicates)" }).fill("3");
  await runToCompletion(page, "Run the experiment", 3);
  await waitUntilStored(page);
  await page.reload();
  await getButton(page, "Experiment").click();
  await expect(page.getByRole("textbox", { name: "Seeds (replicates)" })).toHaveValue("3");
  await expect(getResultsPane(page).getByRole("heading")).toHaveText("Dry: 3 runs");
});

test("an experiment that takes hours warns before it starts, and cancelling it terminates its workers", async ({
  page,
}) => {
  await openTinyWorld(page);
  const experiment = {
    name: "<img src=x onerror=alert(1)>",
    scenario: { width: 64, height: 48 },
    vary: [{ setting: "night", values: [0.9] }],
    measures: [{}],
    seeds: 50_000,
    ticks: 3000,
  };
  await openFile(page, "long.json", JSON.stringify(experiment));
  await getButton(page, "Run the experiment").click();
  await expect(page.getByRole("dialog")).toContainText(/100,000 runs will take about [\d.]+ (hours|days)/);
  await getButton(page, "Start anyway").click();
  await expect(getResultsPane(page).getByRole("heading")).toContainText(experiment.name);
  await getButton(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("each lesson has printable handouts, and a custom lesson opens from its link", async ({
  page,
  browserName,
}) => {
  await openTinyWorld(page);
  await openFile(page, "mine.json", JSON.stringify({ ...growthLesson, title: "Mine <b>too</b>" }));
  await expect(page.getByRole("region", { name: "Lessons" }).getByRole("listitem")).toHaveCount(13);
  const customLessonItem = page.getByRole("listitem", { name: "Mine <b>too</b>" });
  for (const [handout, expectedText] of [
    ["Worksheet", growthLesson.worksheet[0].ask],
    ["Teacher's page", growthLesson.teacher.misconceptions[0].reply],
  ]) {
    await getButton(customLessonItem, handout).click();
    await expect(page.getByRole("dialog")).toContainText(expectedText);
    if (browserName === "chromium") {
      await page.emulateMedia({ media: "print" });
      await expect(page.locator("#app")).toBeHidden();
      await page.emulateMedia({ media: "screen" });
    }
    await getButton(page, "Close").click();
  }
  await expectAccessible(page);
  await getButton(customLessonItem, "Link").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(getPanel(page).getByRole("heading", { name: "Mine <b>too</b>" })).toBeVisible();

  await page.getByRole("radio").first().check();
  await getButton(page, "Next").click();
  using ownWorld = World.create({ seed: 9, width: 8, height: 8 });
  await openFile(page, "own.orgot", ownWorld.save());
  await expect(page.getByText("seed 9", { exact: false })).toBeVisible();
  await page.getByLabel("Speed").fill("8");
  await getButton(page, "Run the world").click();
  await expect.poll(() => readTick(page)).toBeGreaterThan(1000);
  await getButton(page, "Start it again").click();
  await expect(getButton(page, "Keep it")).toBeVisible();
});

test("the gallery opens its worlds, and the tour can be skipped", async ({ page }) => {
  for (const { source } of worlds.filter(({ source }) => source?.scenario.commands)) {
    using world = World.create(source.scenario);
    world.step(source.scenario.commands[0].tick);
    expect(world.summary().skipped_commands).toEqual([]);
  }
  await openTinyWorld(page);
  await getButton(page, "Gallery").click();
  await expect
    .poll(() =>
      page
        .locator(".gallery img")
        .evaluateAll((images) => images.filter((image) => image.naturalWidth).length),
    )
    .toBe(worlds.length);
  await page.getByRole("button", { name: "Wildfire" }).click();
  await expect(getNotice(page)).toContainText("A drought");
  await getButton(page, "Gallery").click();
  await page.getByRole("dialog").getByRole("button", { name: "Take the tour" }).click();
  await getButton(page, "Next").press("Enter");
  await expect(page.getByRole("region", { name: "Tour" })).toContainText("2 of 5");
  await getButton(page, "Skip").click();
  await expect(page.locator("[data-tour-target]")).toHaveCount(0);
});
