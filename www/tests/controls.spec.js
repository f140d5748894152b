// Double clicks, keys on selects, element ids, late second fingers and narrow screens.
import { freezeEventTimestamps } from "./clock.js";
import {
  downloadCommands,
  downloadWorld,
  expect,
  getButton,
  getMapPoint,
  getPanel,
  getTab,
  openMeadow,
  openTinyWorld,
  readTick,
  selectHare,
  test,
} from "./page.js";

const PLANET_DIALOGS = [
  "Share",
  "New world",
  "My worlds",
  "Gallery",
  "Rewind…",
  "Stop at…",
  "Table and export",
];

/** Opens every tab of every scene, expands all its <details> elements, and calls `check` on each. */
async function visitPanels(page, check) {
  await selectHare(page);
  for (const scene of ["Planet", "Microbes", "Dish", "Census", "Experiment", "Lessons"]) {
    await page.getByRole("navigation", { name: "Scenes" }).getByRole("button", { name: scene }).click();
    await expect(page.locator("header nav [aria-pressed=true]")).toHaveText(scene);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    const tabNames = await page.getByRole("tab").allTextContents();
    for (const name of tabNames) {
      await getTab(page, name).click();
      if (name === "Genome") await expect(page.getByRole("slider", { name: "Roaming" })).toBeVisible();
      await page.locator("details").evaluateAll((elements) => {
        for (const details of elements) details.open = true;
      });
      await check(scene, name);
    }
    if (tabNames.length === 0) await check(scene);
  }
}

async function visitDialogs(page, names, check) {
  for (const name of names) {
    await getButton(page, name).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await check(name);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
}

function findIdErrors() {
  const ids = [...document.querySelectorAll("[id]")].map(({ id }) => id);
  const references = ["for", "aria-labelledby", "aria-describedby"].flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
  );
  return {
    duplicates: ids.filter((id, index) => ids.indexOf(id) !== index),
    dangling: references.filter((id) => !ids.includes(id)),
  };
}

test("ids are unique, and labels refer to them, with any panel and dialog open", async ({ page }) => {
  test.slow();
  await openMeadow(page);
  await visitPanels(page, async (scene, tabName) => {
    const check = async (dialog) =>
      expect(await page.evaluate(findIdErrors), `${scene}, ${tabName}, ${dialog}`).toEqual({
        duplicates: [],
        dangling: [],
      });
    await check();
    const names =
      scene === "Planet" ? PLANET_DIALOGS : ["Share", scene === "Dish" ? "New dish" : "New world"];
    await visitDialogs(page, tabName === "Genome" ? [...names, "New species"] : names, check);
  });
});

test("Share copies its link while Laws is open", { tag: "@chromium" }, async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openMeadow(page);
  await getTab(page, "Laws").click();
  await getButton(page, "Share").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: /^Copy/ }).first().click();
  const link = await dialog.getByRole("textbox").first().inputValue();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("a double click or a held Enter saves or releases once, and a double click on Step steps twice", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const originalClick = HTMLAnchorElement.prototype.click;
    window.downloadCount = 0;
    HTMLAnchorElement.prototype.click = function () {
      window.downloadCount += 1;
      if (!window.isDownloadBlocked) originalClick.call(this);
    };
    window.isDownloadBlocked = true;
  });
  await openMeadow(page);
  await getButton(page, "Save").dblclick();
  for (let count = 0; count < 3; count++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  // The worker handles calls in order, so the saves are complete once the steps are.
  await getButton(page, "Step").dblclick();
  await expect.poll(() => readTick(page)).toBe(2);
  expect(await page.evaluate(() => window.downloadCount)).toBe(2);
  await page.evaluate(() => (window.isDownloadBlocked = false));

  // The second click must not reach the tool on the map under the dialog.
  await selectHare(page);
  await getButton(page, "Ultra-Food").click();
  await getTab(page, "Genome").click();
  await getButton(page, "New species").click();
  const box = await getButton(page, "Release").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await freezeEventTimestamps(page);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  expect((await downloadCommands(page)).flatMap(Object.keys)).toEqual(["new_species"]);
});

test("arrow keys browse a select, Enter commits it, and focus is kept", async ({ page }) => {
  await openMeadow(page);
  await getTab(page, "Genome").click();
  const species = page.getByRole("combobox", { name: "Species to edit" });
  await species.press("ArrowDown");
  await species.press("ArrowDown");
  await expect(species).toHaveValue("Meadow grass");
  await expect(species).toBeFocused();
  await species.press("ArrowUp");
  await species.press("Enter");
  await expect(getPanel(page).getByRole("heading", { name: "Hare" })).toBeVisible();
  await expect(getTab(page, "Genome")).toBeFocused();

  await page.getByText("DNA script (none)").click();
  const examples = page.getByRole("combobox", { name: "Start from an example" });
  await examples.press("ArrowDown");
  await examples.press("ArrowDown");
  expect(await examples.evaluate((select) => select.selectedIndex)).toBe(2);
  await examples.blur();
  await expect(examples).toHaveValue("");
  await expect(page.getByText("Nothing to apply")).toBeVisible();

  await getTab(page, "Laws").click();
  await page.locator("details").evaluateAll((elements) => {
    for (const details of elements) details.open = true;
  });
  const coat = page.getByRole("combobox", { name: "Dominant coat" });
  for (const key of ["ArrowDown", "ArrowUp", "ArrowDown", "Tab"]) await coat.press(key);
  expect(await downloadCommands(page)).toEqual([{ set: { dominant_coat: "light" } }]);
});

test("a new world has no species from the user's catalogue unless that is checked", async ({ page }) => {
  await openTinyWorld(page);
  const species = JSON.stringify({ name: "Own hare", level: "primary", genome: { leaves: 1 } });
  await page
    .locator("header input[type=file]")
    .setInputFiles({ name: "hare.json", mimeType: "application/json", buffer: Buffer.from(species) });
  await expect(page.getByText("That is a species file")).toBeVisible();
  for (const [seed, expectedNames] of [
    [11, []],
    [12, ["Own hare"]],
  ]) {
    await getButton(page, "New world").click();
    for (const [name, value] of [
      ["Seed", seed],
      ["Width in tiles", 32],
      ["Height in tiles", 24],
    ])
      await page.getByRole("textbox", { name }).fill(String(value));
    await expect(page.getByLabel("Found it with my")).not.toBeChecked();
    await page.getByLabel("Found it with my").setChecked(expectedNames.length > 0);
    await getButton(page, "Create").click();
    await expect(page.getByText(`seed ${seed}`)).toBeVisible();
    expect((await downloadWorld(page)).scenario().species.map(({ name }) => name)).toEqual(expectedNames);
  }
});

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a late second finger pans, and no tool has an effect", async ({ page }) => {
    await page.clock.install({ time: 0 });
    await openMeadow(page);
    await page.clock.pauseAt(3_600_000);
    const session = await page.context().newCDPSession(page);
    async function renderMinimap() {
      await page.clock.runFor(50);
      return page.locator("#minimap").evaluate((canvas) => canvas.toDataURL());
    }
    let direction = 1;
    async function panWithTwoFingers(delayMs, driftPixels) {
      const [x, y] = await getMapPoint(page, -40, 60);
      async function sendTouchAfter(elapsedMs, type, ...offsets) {
        await page.clock.runFor(elapsedMs);
        const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y, id }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      const previousImage = await renderMinimap();
      await sendTouchAfter(0, "touchStart", 0);
      if (driftPixels) await sendTouchAfter(delayMs, "touchMove", driftPixels);
      await sendTouchAfter(driftPixels ? 0 : delayMs, "touchStart", driftPixels, 90);
      direction = -direction;
      await sendTouchAfter(20, "touchMove", driftPixels + 60 * direction, 90 + 60 * direction);
      await sendTouchAfter(20, "touchEnd");
      await expect.poll(renderMinimap).not.toBe(previousImage);
    }
    for (const tool of ["Ultra-Food", "Disaster"]) {
      await getButton(page, tool).tap();
      for (const [delayMs, driftPixels] of [
        [100, 0],
        [300, 30],
        [900, 0],
      ])
        await panWithTwoFingers(delayMs, driftPixels);
    }
    await page.clock.resume();
    await getButton(page, "More").tap();
    expect(await downloadCommands(page)).toEqual([]);
  });

  test("the time controls stay on screen beside every panel, and no control overflows horizontally", async ({
    page,
  }) => {
    test.slow();
    await openMeadow(page);
    await getButton(page, "More").tap();
    /** Ignores controls in a table or figure that scrolls horizontally, since those are reachable. */
    const findClippedControls = () =>
      [...document.querySelectorAll("button, input, select, summary, a")]
        .filter((control) => !control.closest(".scroller, .figure, [inert]"))
        .filter((control) => {
          const { left, right, width } = control.getBoundingClientRect();
          return width > 0 && (left < 0 || right > 390.5);
        })
        .map((control) => control.outerHTML.slice(0, 200));
    const checkWidth = async (name) => expect(await page.evaluate(findClippedControls), name).toEqual([]);
    await visitDialogs(page, PLANET_DIALOGS, checkWidth);
    await visitPanels(page, async (scene, tabName) => {
      await checkWidth(`${scene}, ${tabName}`);
      if (scene === "Experiment" || scene === "Lessons") return;
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      for (const name of ["Step", "Undo", "Redo"])
        await expect(getButton(page, name)).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".run")).toBeInViewport({ ratio: 1 });
      await expect(page.locator("#tick")).toBeInViewport({ ratio: 1 });
    });
  });
});
