import { measureElapsedMs } from "../common.js";
import { openPage } from "../page.js";

/** Yields `[feature, milliseconds]`, timed from a click or file selection until the page shows the result. */
export async function* measurePageFeatures(inputs) {
  await using browser = await openPage();
  const { page, getButton } = browser;
  page.setDefaultTimeout(45_000);
  // A locator's own wait polls with a back-off, which would inflate the timings.
  const waitForText = (text, selector = "body") =>
    page.waitForFunction(
      ([text, selector]) => new RegExp(text).test(document.querySelector(selector)?.textContent ?? ""),
      [text, selector],
    );
  const measureUntilText = async (action, text, selector) =>
    measureElapsedMs(async () => {
      await action();
      await waitForText(text, selector);
    });
  const createClickAction = (name) => () => getButton(name).dispatchEvent("click");
  const measureDownload = (name) =>
    measureElapsedMs(() => Promise.all([page.waitForEvent("download"), createClickAction(name)()]));
  async function measureOpenFile(file, text) {
    await browser.loadFreshPage();
    await getButton("Pause").click();
    await page.waitForTimeout(1500);
    return measureUntilText(() => page.locator("header input[type=file]").setInputFiles(file), text);
  }
  async function runToTick(tick) {
    await page.getByLabel("Speed").fill("8");
    const hasReachedTick = (tick) => document.querySelector("#tick").textContent.replaceAll(",", "") >= tick;
    if (await getButton("Run").isVisible()) await createClickAction("Run")();
    await page.waitForFunction(hasReachedTick, tick);
    await createClickAction("Pause")();
  }
  const { files, scenario, species, ticks } = inputs;
  const seedText = `seed ${scenario.seed}`;

  yield ["Founding", await measureOpenFile(files.scenario, seedText)];
  yield ["Loading", await measureOpenFile(files.save, seedText)];
  yield ["Saving", await measureDownload("Save")];
  await page.getByRole("tab", { name: "Species" }).click();
  const entry = page.getByRole("tabpanel").getByRole("button", { name: species }).first();
  yield [
    "The inspector's slowest report",
    await measureUntilText(() => entry.dispatchEvent("click"), "Improve this species"),
  ];
  yield ["Making a link", await measureUntilText(createClickAction("Share"), "Embed in a page")];
  await getButton("Close").click();

  await getButton("Census").click();
  const viewTimes = [];
  for (const view of (await page.locator(".census nav button").all()).toReversed())
    viewTimes.push(await measureUntilText(() => view.dispatchEvent("click"), ".", ".sheet > p"));
  yield ["The slowest census view", Math.max(...viewTimes)];
  yield [
    "The slowest export",
    Math.max(await measureDownload("Download CSV"), await measureDownload("Download SVG")),
  ];
  await getButton("Planet").click();

  await runToTick(2 * ticks);
  await getButton("Rewind…").click();
  await page.getByRole("textbox", { name: "Tick" }).fill(String(2 * ticks - 200));
  yield ["Rewind", await measureUntilText(() => getButton("Go").click(), "Run goes on as before")];
  await getButton("Terrain").click();
  await getButton("Raise").click();
  const waitForUndo = () => page.waitForFunction(() => document.querySelector("header [title^=Undo]"));
  yield ["A terrain edit", await measureElapsedMs(() => page.mouse.click(500, 300).then(waitForUndo))];
  yield ["Undo", await measureUntilText(createClickAction("Undo"), "Paused just before")];

  yield [
    "Opening a link to tick 500",
    await measureUntilText(() => browser.loadFreshPage(inputs.link), `Paused at tick ${ticks}`),
  ];
  await measureOpenFile(files.dishSave, seedText);
  yield ["500 turns of a dish", await measureElapsedMs(() => runToTick(500))];
  await measureOpenFile(files.scripted, seedText);
  yield ["100 ticks with scripts", await measureElapsedMs(() => runToTick(100))];
  await measureOpenFile(files.experiment, "Run the experiment");
  yield [
    "An experiment",
    await measureUntilText(createClickAction("Run the experiment"), `: ${inputs.runCount} runs`),
  ];

  await measureOpenFile(files.save, seedText);
  await page.getByRole("tab", { name: "Species" }).click();
  await entry.click();
  page.setDefaultTimeout(600_000);
  yield [
    "Improving a species, in trials of 800 ticks",
    await measureUntilText(createClickAction("Improve this species"), "Mean population"),
  ];
  await page.keyboard.press("Escape");
  await getButton("Microbes").click();
  yield ["300 epochs", await measureUntilText(createClickAction("Deep time"), "^30\\d", "#epoch")];
}
