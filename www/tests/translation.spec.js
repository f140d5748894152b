// The page under a browser's translator, simulated by one that converts text to upper case.
import { expect, getButton, getTab, openMeadow, readTick, selectHare, test } from "./page.js";

/** Runs in the page. Like a browser's translator, it also translates whatever text appears later. */
function startTranslator(method) {
  function translateText() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const parents = new Set();
    while (walker.nextNode()) {
      const { data, parentElement } = walker.currentNode;
      if (
        data.trim() &&
        !parentElement.closest("font, [translate=no]") &&
        (method === "font" || /[a-z]/.test(data))
      )
        parents.add(parentElement);
    }
    for (const parent of parents) {
      parent.normalize();
      for (const node of [...parent.childNodes].filter((child) => child instanceof Text)) {
        const textContent = node.data.toUpperCase();
        if (method === "data") node.data = textContent;
        else if (method === "text") node.replaceWith(textContent);
        else node.replaceWith(Object.assign(document.createElement("font"), { textContent }));
      }
    }
  }
  translateText();
  setInterval(translateText, 30);
}

/** Each action changes text, inserts or removes it among siblings, or replaces a panel. */
const ACTIONS = [
  (page) => getButton(page, /^step$/i).click(),
  (page) => getButton(page, /^step$/i).click(),
  (page) => getTab(page, "Genome").click(),
  (page) => page.getByRole("slider", { name: "Roaming" }).fill("40"),
  (page) => page.getByRole("slider", { name: "Persistence" }).fill("20"),
  (page) => getButton(page, /^this orgot$/i).click(),
  (page) => getTab(page, "Inspect").click(),
  (page) => getButton(page, /^step$/i).click(),
  (page) => getButton(page, /^undo$/i).click(),
  (page) => getButton(page, /^terrain$/i).click(),
  (page) => getTab(page, "Species").click(),
  (page) => getButton(page, /^census$/i).click(),
  (page) => getButton(page, /^step$/i).click(),
  (page) => getButton(page, /^rewind…$/i).click(),
];

const readText = (page) =>
  page
    .locator("main, dialog")
    .evaluateAll((elements) => elements.map(({ textContent }) => textContent).join());

for (const method of ["font", "text", "data"]) {
  test(`a page translated through ${method} nodes shows what an untranslated one does`, async ({
    page,
    browser,
    baseURL,
    viewport,
  }) => {
    const referencePage = await browser.newPage({ baseURL, viewport, serviceWorkers: "block" });
    for (const targetPage of [page, referencePage]) {
      await openMeadow(targetPage);
      await selectHare(targetPage);
    }
    await page.evaluate(startTranslator, method);
    for (const action of ACTIONS) {
      await Promise.all([action(page), action(referencePage)]);
      await expect(async () => {
        expect(await readText(page)).toBe((await readText(referencePage)).toUpperCase());
      }).toPass({ timeout: 15_000 });
    }
    await referencePage.close();
  });
}

test("the clock of a translated page runs, and text that does not change keeps its translation", async ({
  page,
}) => {
  await openMeadow(page);
  await page.evaluate(startTranslator, "font");
  const stepLabel = await getButton(page, "STEP").locator("font").elementHandle();
  await getButton(page, "RUN").click();
  await expect.poll(() => readTick(page)).toBeGreaterThan(3);
  await expect(page.locator(".run")).toHaveText("PAUSE");
  expect(await stepLabel.evaluate((font) => font.isConnected)).toBe(true);
});

test("the script editor of a translated page keeps all that is typed", async ({ page }) => {
  await openMeadow(page);
  await selectHare(page);
  await getTab(page, "Genome").click();
  await page.getByText("DNA script (none)").click();
  await page.evaluate(startTranslator, "font");
  await page.getByRole("textbox", { name: "DNA script" }).pressSequentially("start 1 .up store stop");
  await expect(page.locator(".cm-line")).toHaveText(["start 1 .up store stop"]);
  await expect(page.getByText(/^1 gene · /i)).toBeVisible();
});
