// A result belongs to the job that made it: an experiment, a lesson, or a pooled file.
import { readFileSync } from "node:fs";
import { runReplicate } from "../../pkg/orgot.js";
import {
  captureDownload,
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
import {
  createExperiment,
  describeWorld,
  getLessonHeading,
  getResultsPane,
  reopenTab,
  runTinyExperiment,
  stepOnce,
  waitForRuns,
  waitUntilStored,
} from "./storage.js";

const growthLesson = JSON.parse(readFileSync(new URL("../../lessons/growth.json", import.meta.url)));
const downloadCsv = async (page) =>
  String(await captureDownload(page, () => getButton(page, "Download CSV").click()));

async function navigateLesson(page, buttonName) {
  const previousHeading = await getLessonHeading(page).textContent();
  await getButton(page, buttonName).click();
  await expect(getLessonHeading(page)).not.toHaveText(previousHeading);
}

async function goToReplicates(page) {
  await page.getByRole("radio").first().check();
  while ((await getLessonHeading(page).textContent()) !== "Replicate") await navigateLesson(page, "Next");
}

test("opening a replicate does not change the control of the next run", async ({ page }) => {
  await openSave(page, World.create({ seed: 9, width: 16, height: 16, settings: { founders: 2, sea: 0 } }));
  await getButton(page, "Experiment").click();
  await page.getByRole("textbox", { name: "Seeds (replicates)" }).fill("1");
  await page.getByRole("textbox", { name: "Ticks in a run" }).fill("100");
  await getButton(page, "Run the experiment").click();
  await waitForRuns(page, "experiment: 3 runs");
  const firstCsv = await downloadCsv(page);
  await getResultsPane(page)
    .getByRole("row", { name: /^sunlight 2/ })
    .getByRole("button")
    .click();
  await getButton(page, "Back to the results").click();
  await getButton(page, "Clear the results").click();
  await getButton(page, "Clear them").click();
  await getButton(page, "Run the experiment").click();
  await waitForRuns(page, "experiment: 3 runs");
  expect(await downloadCsv(page)).toBe(firstCsv);
});

test("a cancelled experiment is marked incomplete, also in a new tab, and can be completed", async ({
  page,
}) => {
  await openTinyWorld(page);
  await openFile(page, "long.json", JSON.stringify(createExperiment({ seeds: 15, ticks: 20_000 })));
  await getButton(page, "Run the experiment").click();
  await expect(getResultsPane(page).getByRole("table")).toBeVisible();
  await getButton(page, "Cancel").click();
  const incompleteMessage = /Incomplete: this experiment stopped after \d+ of its 30 runs/;
  await expect(getResultsPane(page)).toContainText(incompleteMessage);
  await expectAccessible(page);
  await waitUntilStored(page);
  const newTab = await reopenTab(page);
  await expect(getResultsPane(newTab)).toContainText(incompleteMessage);
  await newTab.getByRole("button", { name: /^Run the other \d+$/ }).click();
  await waitForRuns(newTab, "Tiny: 30 runs");
  await expect(getResultsPane(newTab)).not.toContainText("Incomplete");
});

test("pooled files can be removed and cleared, and earlier results stay under My worlds", async ({
  page,
}) => {
  await openTinyWorld(page);
  await runTinyExperiment(page);
  const ownCsv = await downloadCsv(page);
  for (const seed of [50, 60])
    await openFile(page, `${seed}.csv`, runReplicate(createExperiment({ first_seed: seed }), 0));
  await waitForRuns(page, "Tiny: 6 runs");
  await expectAccessible(page);
  await getButton(page, "Remove 50.csv").click();
  await waitUntilStored(page);
  await page.reload();
  await waitForRuns(page, "Tiny: 5 runs");
  await getButton(page, "Remove 60.csv").click();
  expect(await downloadCsv(page)).toBe(ownCsv);

  await openFile(page, "other.csv", runReplicate(createExperiment({ name: "Other", ticks: 3 }), 0));
  await waitForRuns(page, "Other: 1 run");
  await getButton(page, "Clear the results").click();
  await waitForRuns(page, "Results");
  await getButton(page, "My worlds").click();
  await getButton(page.getByRole("listitem", { name: "Tiny" }), "Open").click();
  await waitForRuns(page, "Tiny: 4 runs");
});

test("each lesson has its own results and position, and its link resumes it in a new tab", async ({
  page,
}) => {
  await openTinyWorld(page);
  await runTinyExperiment(page);
  const quickLesson = {
    ...growthLesson,
    title: "Quick",
    experiment: { ...growthLesson.experiment, seeds: 1 },
  };
  await openFile(page, "quick.json", JSON.stringify(quickLesson));
  await page.getByRole("button", { name: /^Quick/ }).click();
  await page.getByRole("radio").first().check();
  await navigateLesson(page, "Next");
  await stepOnce(page);
  const firstWorld = await describeWorld(page);
  await navigateLesson(page, "Back");
  await goToReplicates(page);
  await waitForRuns(page, "Results");
  await getButton(page, "Run the replicates").click();
  await expect(getButton(page, "Download my results")).toBeVisible({ timeout: 60_000 });
  const csv = await downloadCsv(page);

  await page.evaluate(() => (location.hash = "lesson=cycles"));
  await expect(getLessonHeading(page)).toHaveText("Predict");
  await goToReplicates(page);
  await waitForRuns(page, "Results");
  await expect(getButton(page, "Download my results")).toHaveCount(0);
  await getButton(page, "Leave the lesson").click();
  await waitForRuns(page, "Tiny: 4 runs");
  await waitUntilStored(page);

  const newTab = await reopenTab(page, "./#lesson=cycles");
  await expect(getNotice(newTab)).toContainText("back where you left this lesson: Replicate");
  await getButton(newTab, "Start a new attempt").click();
  await expect(getLessonHeading(newTab)).toHaveText("Predict");
  await getButton(newTab, "Lessons").click();
  await newTab.getByRole("button", { name: /^Quick.*Continue$/ }).click();
  await expect(getPanel(newTab)).toContainText("Quick");
  expect(await downloadCsv(newTab)).toBe(csv);
  while ((await getLessonHeading(newTab).textContent()) !== "Step 1") await navigateLesson(newTab, "Back");
  await expect.poll(() => readTick(newTab)).toBe(1);
  expect(await describeWorld(newTab)).toEqual(firstWorld);
});

test("restarting a lesson's world needs confirmation if it discards the pupil's changes", async ({
  page,
}) => {
  await page.goto("./#lesson=growth");
  await page.getByRole("radio").first().check();
  for (const _ of ["Step 1", "Step 2"]) await navigateLesson(page, "Next");
  await getPanel(page).getByRole("slider").press("ArrowLeft");
  await stepOnce(page);
  await getButton(page, "Start it again").click();
  await getButton(page, "Keep it").click();
  expect(await readTick(page)).toBe(1);
  await getButton(page, "Start it again").press("Enter");
  await getButton(page, "Replace").click();
  await expect.poll(() => readTick(page)).toBe(0);
});
