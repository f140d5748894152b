// Shared helpers of the browser storage tests.
import { readFileSync } from "node:fs";
import { waitForFrames } from "./clock.js";
import { downloadWorld, expect, getButton, getMapPoint, getTab, openFile, readTick } from "./page.js";

export const readSample = (name) => readFileSync(new URL(`../../tests/saves/${name}`, import.meta.url));
export const getLessonHeading = (page) => page.locator(".guide h3");

/** Waits until the page says that every change is stored. */
export async function waitUntilStored(page) {
  // The status is rendered asynchronously, after the click that made the change.
  await waitForFrames(page, 2);
  await expect(page.locator(".storage-status")).toHaveText(/^Saved/);
}

/** Writes `entries` to the page's IndexedDB store, then returns the values whose keys start with `prefix`. */
export const accessStore = (page, prefix, entries = []) =>
  page.evaluate(
    async ([prefix, entries]) => {
      const waitForResult = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const openRequest = indexedDB.open("orgot");
      openRequest.onupgradeneeded = () => openRequest.result.createObjectStore("worlds");
      const store = (await waitForResult(openRequest))
        .transaction("worlds", "readwrite")
        .objectStore("worlds");
      for (const [key, value] of entries)
        store.put(Array.isArray(value) ? Uint8Array.from(value) : value, key);
      return waitForResult(store.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)));
    },
    [prefix, entries],
  );

export async function stepOnce(page) {
  const previousTick = await readTick(page);
  await getButton(page, "Step").click();
  await expect.poll(() => readTick(page)).toBe(previousTick + 1);
}

export async function strikeWithMeteor(page, offset = 0) {
  await getButton(page, "Disaster").click();
  await getButton(page, "Meteor").click();
  await page.mouse.click(...(await getMapPoint(page, offset)));
}

export async function strikeAndStep(page, offset) {
  await strikeWithMeteor(page, offset);
  await stepOnce(page);
}

export async function rewindTo(page, tick) {
  await getButton(page, "Rewind…").click();
  await page.getByRole("textbox", { name: "Tick" }).fill(String(tick));
  await getButton(page, "Go").click();
  await expect.poll(() => readTick(page)).toBe(tick);
}

/** Returns the current tick and hash, and the tick range and final hash of every other future. */
export async function describeWorld(page) {
  using world = await downloadWorld(page);
  const { times, tick } = world.status();
  const hash = world.summary().hash;
  const otherHashes = times.others.map(({ future }) => {
    world.switchFuture(future);
    return world.summary().hash;
  });
  return { tick, hash, times, otherHashes };
}

export async function openGenome(page, species) {
  await getTab(page, "Species").click();
  await page.locator(".legend-list.tall button", { hasText: species }).click();
  await getTab(page, "Genome").click();
  await expect(page.getByRole("tabpanel").getByRole("heading", { name: species })).toBeVisible();
}

export async function openScriptEditor(page, species) {
  await openGenome(page, species);
  const details = page.locator("details", { hasText: "DNA script" }).first();
  if ((await details.getAttribute("open")) === null) await details.locator("summary").first().click();
  return page.locator(".cm-content");
}

export const getResultsPane = (page) => page.getByRole("region", { name: "Results", exact: true });

export const createExperiment = (fields = {}) => ({
  name: "Tiny",
  scenario: { width: 8, height: 8 },
  vary: [{ setting: "night", values: [0.9] }],
  measures: [{ of: { level: "plant" } }],
  seeds: 2,
  ticks: 9,
  ...fields,
});

export async function waitForRuns(page, heading) {
  await expect(getResultsPane(page).getByRole("heading")).toHaveText(heading, { timeout: 60_000 });
  await expect(getResultsPane(page).getByRole("progressbar")).toHaveCount(0);
}

export async function runTinyExperiment(page, fields = {}) {
  const experiment = createExperiment(fields);
  await openFile(page, "tiny.json", JSON.stringify(experiment));
  await expect(page.getByRole("textbox", { name: "Seeds (replicates)" })).toHaveValue(
    String(experiment.seeds),
  );
  await getButton(page, "Run the experiment").click();
  await waitForRuns(page, `${experiment.name}: ${2 * experiment.seeds} runs`);
}

/** Closes the tab with no unload event, as an iPad does, and opens another at `url`. */
export async function reopenTab(page, url = "./") {
  const context = page.context();
  await page.close();
  const newTab = await context.newPage();
  // The closed tab's Web Locks are released asynchronously.
  await newTab.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await newTab.goto("./blank");
  const countLockHolders = async () =>
    new Set((await navigator.locks.query()).held.map((lock) => lock.clientId)).size;
  await expect.poll(() => newTab.evaluate(countLockHolders)).toBeLessThan(context.pages().length);
  await newTab.goto(url);
  await expect(newTab.locator(".storage-status")).toBeVisible();
  return newTab;
}
