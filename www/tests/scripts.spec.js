// DNA scripts: the editor, the inspector, and dropped files.
import {
  captureDownload,
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getNotice,
  getPanel,
  getTab,
  openFile,
  openMeadow,
  selectHare,
  test,
} from "./page.js";

const getEditor = (page) => page.getByRole("textbox", { name: "DNA script" });

test("a script is typed with completion and warnings, applied, watched and downloaded", async ({ page }) => {
  const requestedUrls = [];
  page.on("request", (request) => requestedUrls.push(request.url()));
  await openMeadow(page);
  await selectHare(page);
  await getTab(page, "Genome").click();
  await expect(getPanel(page).getByText("DNA script (none)")).toBeVisible();
  expect(requestedUrls.filter((url) => url.includes("codemirror"))).toEqual([]);
  await getPanel(page).getByText("DNA script (none)").click();

  await getEditor(page).pressSequentially("'#chlr: 900\nstart oops\n250 .mkch");
  await expect(page.getByRole("option", { name: /mkchlr/ })).toContainText("adds this many chloroplasts");
  // CodeMirror ignores keys for a moment after its list opens.
  await expect(async () => {
    await page.getByRole("option", { name: /mkchlr/ }).click();
    await expect(getEditor(page)).toContainText(".mkchlr", { timeout: 500 });
  }).toPass();
  await getEditor(page).pressSequentially(" store 1 .up store");
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("oops");
  await expect(page.locator(".dna-store").first()).toHaveText("store");
  await expectAccessible(page);
  await getButton(page, "Line 2").click();
  await page.keyboard.type("cond ");
  // Ctrl+Z in the editor undoes only text, and Space does not start the run.
  await page.keyboard.press("Control+z");
  await expect(getEditor(page)).not.toContainText("cond");
  await expect(getButton(page, "Run")).toBeVisible();

  await getButton(page, "This orgot").click();
  await expect(getNotice(page)).toContainText("Changed this Hare");
  await getButton(page, "Step").click();
  await getTab(page, "Inspect").click();
  await expect(page.getByRole("list", { name: "Genes that fired" })).toHaveText(
    "Gene 1 of 1line 2.mkchlr ← 250 · .up ← 1",
  );
  await expect(getPanel(page).locator(".explanation")).toContainText("Its script says to step");
  await expectAccessible(page);

  await getTab(page, "Genome").click();
  await getPanel(page).getByText("DNA script", { exact: true }).click();
  await expect(getEditor(page)).toContainText("'#chlr: 1150");
  const file = await captureDownload(page, () => getButton(page, "Download script").click());
  expect(file.toString()).toBe((await downloadWorld(page)).script({ orgot: 1 }));

  await page.getByLabel("Start from an example").selectOption("Alga");
  await expect(getEditor(page)).toContainText("lives on light");
  await getButton(page, "Remove").click();
  await getButton(page, "Species").click();
  await expect(getNotice(page)).toContainText("Changed every Hare");
  expect((await downloadWorld(page)).script({ orgot: 1 })).toBeNull();
});

test("a bot file from Windows is dropped on the page, and becomes a species", async ({ page }) => {
  await openMeadow(page);
  const text =
    "' caf\xe9 <img src=x>\r\ncond\r\n*.refveldx 0 =>\r\nstart\r\n1 .tie store -1 .shoot store\r\nstop\r\nend";
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "Old_<b>bot.txt"));
      return transfer;
    },
    [...Buffer.from(text, "latin1")],
  );
  await page.locator("#map").dispatchEvent("drop", { dataTransfer });
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("list", { name: "What does nothing here" }).getByRole("listitem")).toHaveText(
    ["Ties: .tie", "Speed and collisions: .refveldx"],
  );
  await expect(dialog.getByRole("list", { name: "Warnings" })).toHaveText(
    'Line 3: unknown word "=>"; it counts as 0',
  );
  await expectAccessible(page);
  await getButton(page, "Release it here").click();
  // "Visit one" selects a random orgot, which a conspecific may be about to eat.
  await expect(async () => {
    await getNotice(page).getByRole("button", { name: "Visit one" }).click();
    await expect(getPanel(page)).toContainText(".shoot ← -1", { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
  await expect(getPanel(page).getByRole("heading", { name: "Old <b>bot" })).toBeVisible();

  await openFile(page, "long.txt", `start ${"1 ".repeat(32_000)}`);
  await expect(getNotice(page)).toContainText("past the limit of 32000");
  await getTab(page, "Species").click();
  await getPanel(page).getByText("Species with DNA scripts").click();
  await getButton(page, "Release Creeper").click();
  await expect(getNotice(page)).toContainText("Released Creeper");
  expect((await downloadWorld(page)).script({ species: "Creeper" })).toContain("runners");
});
