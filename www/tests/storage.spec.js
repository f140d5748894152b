// Browser storage: what is restored, what is evicted, and the status that the page shows.
import { unzipSync, zipSync } from "fflate";
import { lessonLink } from "../../pkg/orgot.js";
import { advanceClock, installClock } from "./clock.js";
import {
  captureDownload,
  Dish,
  downloadWorldHash,
  expect,
  expectAccessible,
  getButton,
  getNotice,
  getPanel,
  getTab,
  openFile,
  openMeadow,
  openTinyWorld,
  readTick,
  test,
  World,
} from "./page.js";
import {
  accessStore,
  describeWorld,
  getResultsPane,
  openGenome,
  openScriptEditor,
  readSample,
  reopenTab,
  rewindTo,
  runTinyExperiment,
  stepOnce,
  strikeAndStep,
  waitUntilStored,
} from "./storage.js";

const getStatus = (page) => page.locator(".storage-status");
const listAutosaves = (page) => page.getByRole("listitem", { name: "Autosave" });
const OTHER_SCENARIO = '{"seed": 4, "width": 8, "height": 8}';

const setPersistence = (page, isGranted) =>
  page.addInitScript((isGranted) => {
    navigator.storage.persist = navigator.storage.persisted = async () => isGranted;
  }, isGranted);

async function createTinyWorld(page) {
  await getButton(page, "New world").click();
  for (const side of ["Width", "Height"]) await page.getByRole("textbox", { name: side }).fill("8");
  await getButton(page, "Create").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function saveInBrowser(page, name) {
  await getButton(page, "My worlds").click();
  await page.getByLabel("A name for this world").fill(name);
  await getButton(page, "Save in this browser").click();
}

test("every future of a running world is restored, though no save has been taken since the fork", async ({
  page,
}) => {
  await openMeadow(page);
  await waitUntilStored(page);
  // With performance.now() frozen, the next save is never due.
  await page.evaluate(() => {
    const frozenTime = performance.now();
    performance.now = () => frozenTime;
  });
  await stepOnce(page);
  for (const offset of [0, 60]) await strikeAndStep(page, offset);
  await rewindTo(page, 1);
  await strikeAndStep(page, -60);
  const { times, otherHashes } = await describeWorld(page);
  expect(times.others).toHaveLength(1);
  await getButton(page, "Run").click();
  await expect.poll(async () => (await accessStore(page, "label/"))[0].ticks.planet).toBeGreaterThan(4);
  expect(await accessStore(page, "journal/")).toHaveLength(1);
  await page.reload();
  await getButton(page, "Pause").click();
  const restored = await describeWorld(page);
  expect([restored.times.others, restored.otherHashes]).toEqual([times.others, otherHashes]);
  expect(restored.tick).toBeGreaterThan(4);
});

test("a full store is reported on the main screen, loses nothing, and recovers", {
  tag: "@chromium",
}, async ({ page, baseURL }) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: baseURL, quotaSize: 1000 });
  await openMeadow(page);
  await strikeAndStep(page);
  await expect(getStatus(page)).toHaveText("Not saved");
  await expect(page.getByRole("alert")).toContainText(
    "Your work is not saved: the browser's storage is full",
  );
  await expectAccessible(page);
  const files = unzipSync(await captureDownload(page, () => getButton(page, "Download everything").click()));
  expect(World.load(files["worlds/Autosave.orgot"]).status().tick).toBe(1);
  await saveInBrowser(page, "Mine");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "Mine was not saved: the browser's storage is full",
  );
  await expect(page.getByRole("listitem", { name: "Mine" })).toHaveCount(0);
  await getButton(page, "Close").click();

  await session.send("Storage.overrideQuotaForOrigin", { origin: baseURL });
  await waitUntilStored(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await readTick(await reopenTab(page))).toBe(1);
});

test("the status is Saving until the write has completed", async ({ page }) => {
  await installClock(page.context());
  await openMeadow(page);
  await waitUntilStored(page);
  await page.evaluate(async () => {
    const openRequest = indexedDB.open("orgot");
    await new Promise((resolve) => (openRequest.onsuccess = resolve));
    const store = openRequest.result.transaction("worlds", "readwrite").objectStore("worlds");
    function keepBusy() {
      if (!window.isReleased) store.count().onsuccess = keepBusy;
    }
    keepBusy();
  });
  await stepOnce(page);
  await getButton(page, "Census").click();
  await advanceClock(page, 1000);
  await expect(getStatus(page)).toHaveText("Saving…");
  await page.evaluate(() => (window.isReleased = true));
  await waitUntilStored(page);
  expect((await accessStore(page, "label/"))[0].ticks.planet).toBe(1);
});

test("each species has its own draft, which survives closing the tab and is discarded with its world", async ({
  page,
}) => {
  await openMeadow(page);
  await (await openScriptEditor(page, "Hare")).fill("cond start 1 .up store stop");
  await openGenome(page, "Meadow grass");
  await getPanel(page).getByRole("slider").first().press("ArrowRight");
  await getButton(page, "Dish").click();
  await getTab(page, "Genes").click();
  await getButton(page, "Pause").click();
  await getPanel(page).getByRole("button").first().click();
  await getPanel(page).getByLabel("Name").fill("My cell");
  await waitUntilStored(page);

  const newTab = await reopenTab(page);
  await getTab(newTab, "Genes").click();
  await expect(getPanel(newTab).getByLabel("Name")).toHaveValue("My cell");
  await getButton(newTab, "Planet").click();
  await expect(await openScriptEditor(newTab, "Hare")).toContainText("1 .up store");
  await openGenome(newTab, "Meadow grass");
  await expect(getPanel(newTab)).toContainText("1 changed, not yet applied");

  await openFile(
    newTab,
    "again.json",
    '{"seed": 4, "width": 16, "height": 16, "catalogue": ["Meadow grass"], "settings": {"sea": 0}}',
  );
  await expect(newTab.getByRole("dialog").last()).toContainText(
    "not applied your gene edits to Hare, Meadow grass",
  );
  await getButton(newTab, "Replace").click();
  await expect(newTab.getByText("seed 4")).toBeVisible();
  await openGenome(newTab, "Meadow grass");
  await expect(getPanel(newTab)).toContainText("Nothing to apply");
});

test("unchanged links never evict an edited world, and an open tab's autosave cannot be deleted", async ({
  page,
}) => {
  await openMeadow(page);
  await strikeAndStep(page);
  await waitUntilStored(page);
  let newTab = page;
  for (let seed = 101; seed <= 113; seed++) {
    newTab = await reopenTab(newTab, `./${World.create({ seed, width: 8, height: 8 }).link()}`);
    await waitUntilStored(newTab);
  }
  const otherPage = await newTab.context().newPage();
  await openTinyWorld(otherPage);
  await getButton(otherPage, "My worlds").click();
  await expect(listAutosaves(otherPage).filter({ hasText: "Tick 1 · seed 9 " })).toContainText(
    "has unsaved work",
  );
  await expect(listAutosaves(otherPage)).toHaveCount(1 + 10 + 1);
  const openEntry = listAutosaves(otherPage).filter({ hasText: "seed 113" });
  await expect(openEntry).toContainText("Open in another tab");
  await expect(getButton(openEntry, "Delete")).toHaveCount(0);
  await expectAccessible(otherPage);
});

test("a world with unsaved work that New world replaces stays under My worlds", async ({ page }) => {
  await openMeadow(page);
  await strikeAndStep(page);
  await createTinyWorld(page);
  await getButton(page, "My worlds").click();
  await getButton(listAutosaves(page), "Open").click();
  await expect(page.getByText("Tick 1 · seed 9")).toBeVisible();
});

test("a replaced world that could not be stored keeps the warning on screen", async ({ page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await openMeadow(page);
  await strikeAndStep(page);
  await createTinyWorld(page);
  await getButton(page, "Pause").click();
  const files = unzipSync(await captureDownload(page, () => getButton(page, "Download everything").click()));
  const seeds = ["Autosave", "Autosave 2"].map(
    (name) => World.load(files[`worlds/${name}.orgot`]).scenario().seed,
  );
  expect(seeds).toContain(9);
  await expect(page.getByRole("alert")).toContainText("Your work is not saved");
});

test("replacing a world closes its dish", async ({ page }) => {
  await openTinyWorld(page);
  await openFile(page, "both.orgot", readSample("format-3.orgot"));
  await expect.poll(() => readTick(page)).toBe(600);
  await openFile(page, "other.json", OTHER_SCENARIO);
  await expect(page.getByText("seed 4")).toBeVisible();
  const file = await captureDownload(page, () => getButton(page, "Save").click());
  expect(() => Dish.load(file)).toThrow("not of a dish");
  await expect.poll(() => page.workers().length).toBe(1);
});

for (const isGranted of [true, false])
  test(`a named save counts as safe only if storage is persistent: ${isGranted}`, async ({ page }) => {
    await setPersistence(page, isGranted);
    await openMeadow(page);
    await strikeAndStep(page);
    await saveInBrowser(page, "Mine");
    await expect(page.getByRole("listitem", { name: "Mine" })).toBeVisible();
    await expect(page.getByRole("dialog")).toContainText(isGranted ? "has promised" : "has not promised");
    await getButton(page, "Close").click();
    await expect(getStatus(page)).toHaveText(isGranted ? "Saved" : "Saved for now");
    await openFile(page, "other.json", OTHER_SCENARIO);
    await expect(page.getByText(isGranted ? "seed 4" : "Its only copy is under My worlds")).toBeVisible();
  });

test("one download restores everything in another browser", async ({ page, browser }) => {
  await page.goto("./#lesson=growth");
  await page.getByRole("radio").first().check();
  await getButton(page, "Next").click();
  await stepOnce(page);
  await getButton(page, "Leave the lesson").click();
  await openFile(page, "both.orgot", readSample("format-3.orgot"));
  await expect.poll(() => readTick(page)).toBe(600);
  await saveInBrowser(page, "a/b");
  await getButton(page, "Close").click();
  await stepOnce(page);
  const hash = await downloadWorldHash(page);
  await openFile(page, "hare.json", readSample("species-format-1.json"));
  await runTinyExperiment(page);
  await getButton(page, "My worlds").click();
  const backup = await captureDownload(page, () => getButton(page, "Download everything").click());
  const files = unzipSync(backup);
  expect(World.load(files["worlds/Autosave.orgot"]).summary().hash).toBe(hash);
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(["worlds/a_b.orgot", "results/Tiny.csv", expect.stringMatching(/^species/)]),
  );

  await using context = await browser.newContext();
  const otherPage = await context.newPage();
  await openTinyWorld(otherPage);
  await openFile(otherPage, "class.zip", zipSync({ "a.csv": new Uint8Array(1) }));
  await expect(getNotice(otherPage)).toContainText("not an Orgot backup");
  await openFile(otherPage, "backup.zip", backup);
  await expect(getNotice(otherPage)).toHaveText("Restored 5 items to My worlds.");
  await getButton(otherPage, "My worlds").click();
  await getButton(listAutosaves(otherPage), "Open").click();
  await expect(getResultsPane(otherPage).getByRole("heading")).toHaveText("Tiny: 4 runs");
  expect(await downloadWorldHash(otherPage)).toBe(hash);
  await otherPage.evaluate(() => (location.hash = "lesson=growth"));
  await expect(getPanel(otherPage).getByRole("heading", { name: "Step 1" })).toBeVisible();
  expect(await readTick(otherPage)).toBe(1);
});

test("a backup holds an unchanged world, and a newer one is restored beside an older one", async ({
  page,
  browser,
}) => {
  async function downloadBackup() {
    await getButton(page, "My worlds").click();
    const backup = await captureDownload(page, () => getButton(page, "Download everything").click());
    await getButton(page, "Close").click();
    return backup;
  }
  await page.goto("./");
  expect(Object.keys(unzipSync(await downloadBackup()))).toContain("worlds/Autosave.orgot");
  await page.evaluate(() => (location.hash = "lesson=growth"));
  await page.getByRole("radio").first().check();
  const olderBackup = await downloadBackup();
  await getButton(page, "Next").click();
  await stepOnce(page);
  const newerBackup = await downloadBackup();

  await using context = await browser.newContext();
  const otherPage = await context.newPage();
  await openTinyWorld(otherPage);
  for (const [backup, restoredCount] of [
    [olderBackup, 2],
    [newerBackup, 2],
    [newerBackup, 0],
  ]) {
    await openFile(otherPage, "backup.zip", backup);
    await expect(getNotice(otherPage)).toContainText(`Restored ${restoredCount} items`);
    await getButton(otherPage, "Dismiss").press("Enter");
  }
  await otherPage.evaluate(() => (location.hash = "lesson=growth"));
  await expect(getPanel(otherPage).getByRole("heading", { name: "Step 1" })).toBeVisible();
  expect(await readTick(otherPage)).toBe(1);
});

test("text in the experiment form is stored while its field still has the focus", async ({ page }) => {
  await openTinyWorld(page);
  await getButton(page, "Experiment").click();
  for (const [name, text] of [
    ["Values", "0.2, 3"],
    ["Ticks in a run", "250"],
  ]) {
    await page.getByRole("textbox", { name }).clear();
    await page.getByRole("textbox", { name }).pressSequentially(text);
    await expect
      .poll(async () => JSON.stringify((await accessStore(page, "label/"))[0].drafts))
      .toContain(text.replace(" ", ""));
  }
});

test("a stored backup of format 2 restores its world, draft, lesson and results", async ({ page }) => {
  await openTinyWorld(page);
  await openFile(page, "backup.zip", readSample("backup-format-2.zip"));
  await expect(getNotice(page)).toHaveText("Restored 4 items to My worlds.");
  await getButton(page, "My worlds").click();
  await getButton(listAutosaves(page), "Open").click();
  await expect(getResultsPane(page).getByRole("heading")).toHaveText("Tiny: 4 runs");
  await getButton(page, "Planet").click();
  await expect(getButton(page, "Switch to future 1")).toBeVisible();
  await expect(await openScriptEditor(page, "Hare")).toContainText("1 .up store");
  await page.evaluate(() => (location.hash = "lesson=growth"));
  await getButton(page, "Replace").click();
  await expect(getPanel(page).getByRole("heading", { name: "Step 1" })).toBeVisible();
});

test("a tab of the first release keeps its lesson and its results when it is reloaded", async ({ page }) => {
  using world = World.create({ seed: 7000, width: 8, height: 8 });
  const label = { ...JSON.parse(readSample("autosave-format-1.json")), links: { planet: world.link() } };
  const session = {
    "orgot.autosave": label.id,
    "orgot.lesson": JSON.stringify({ link: lessonLink("growth"), page: 1, seed: 7000, choice: 1, left: {} }),
    "orgot.experiment": JSON.stringify({
      draft: { seeds: 3 },
      csv: String(readSample("results-format-1.csv")),
      isUnsaved: true,
    }),
  };
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("./blank");
  await accessStore(page, "label/", [[`label/${label.id}`, label]]);
  await page.evaluate((session) => void Object.assign(sessionStorage, session), session);
  await page.goto("./");
  await waitUntilStored(page);
  const newTab = await reopenTab(page);
  await expect(getPanel(newTab).getByRole("heading", { name: "Step 1" })).toBeVisible();
  expect(await downloadWorldHash(newTab)).toBe(world.summary().hash);
  await getButton(newTab, "Experiment").click();
  await expect(getResultsPane(newTab).getByRole("heading")).toHaveText(/: \d+ runs$/);
});

test("without Web Locks, a reload continues its autosave and a second tab does not overwrite it", async ({
  page,
  context,
}) => {
  await context.addInitScript(() => delete Navigator.prototype.locks);
  await openMeadow(page);
  await strikeAndStep(page);
  await waitUntilStored(page);
  await page.reload();
  await waitUntilStored(page);
  expect(await accessStore(page, "label/")).toHaveLength(1);
  const secondTab = await context.newPage();
  await secondTab.goto("./");
  await stepOnce(secondTab);
  await waitUntilStored(secondTab);
  await page.reload();
  expect(await readTick(page)).toBe(1);
});
