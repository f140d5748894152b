// Undo in the three editors, before their edits are applied.
import {
  Dish,
  downloadCommands,
  expect,
  getButton,
  getNotice,
  getPanel,
  getTab,
  openMeadow,
  openSave,
  selectHare,
  test,
  World,
} from "./page.js";

test("Ctrl+Z undoes an unapplied gene edit in the editor, and an applied one in the world", async ({
  page,
}) => {
  await openMeadow(page);
  await selectHare(page);
  await getButton(page, "Edit genome").click();
  const [roaming, applyButton] = [
    page.getByRole("slider", { name: "Roaming" }),
    getButton(page, "This orgot"),
  ];
  await roaming.fill("50");
  await applyButton.click();
  await expect(getButton(page, "Undo")).toHaveAttribute("title", "Undo the gene edit");
  await roaming.fill("90");
  for (const [keys, value] of [
    ["Control+z", "50"],
    ["Control+y", "90"],
  ]) {
    await page.keyboard.press(keys);
    await expect(roaming).toHaveValue(value);
  }
  await applyButton.click();
  await expect(getPanel(page)).toContainText("Nothing to apply");
  expect((await downloadCommands(page)).map((command) => command.edit_genome.changes.roaming)).toEqual([
    0.5, 0.9,
  ]);
  await page.keyboard.press("Control+z");
  await expect(getNotice(page)).toContainText("just before the gene edit");
  await expect(roaming).toHaveValue("50");
});

test("Ctrl+Z undoes an unapplied edit of a microbe's organelles", async ({ page }) => {
  using world = World.create({ seed: 9, width: 32, height: 24, settings: { sea: 0.7 } });
  await openSave(page, world);
  await getButton(page, "Microbes").click();
  await getTab(page, "Cell editor").click();
  const pili = getPanel(page).getByRole("status", { name: "Pilus" });
  const initialCount = Number(await pili.textContent());
  await getButton(page, "Add one pilus").click();
  await expect(pili).toHaveText(String(initialCount + 1));
  await page.keyboard.press("Control+z");
  await expect(pili).toHaveText(String(initialCount));
});

test("Ctrl+Z undoes an unapplied edit of a dish cell's receptor", async ({ page }) => {
  using dish = Dish.create({ seed: 9, width: 16, height: 16 });
  await openSave(page, dish);
  await getTab(page, "Genes").click();
  await page.getByRole("button", { name: /^Splitter/ }).click();
  const action = page.getByLabel("Receptor 1 action");
  const initialAction = await action.inputValue();
  await action.selectOption("die");
  await expect(action).toHaveValue("die");
  await page.keyboard.press("Control+z");
  await expect(action).toHaveValue(initialAction);
});
