// Evolution on the page: a split, its date, and the DNA of a species and of an orgot.
import { expect, getButton, getPanel, getTab, openSave, test, World } from "./page.js";

test("a species that split off shows its date, its food and its DNA beside its parent's", async ({
  page,
}) => {
  using world = World.create("one-ancestor", { seed: 9, width: 96, height: 72 });
  const findDaughter = () =>
    world.summary().species.find(({ parent, diet, population }) => parent && diet && population > 0);
  while (!findDaughter() && world.status().tick < 20_000) world.step(500);
  const { name, parent } = findDaughter();
  const [sequence, parentSequence] = [name, parent].map((species) => world.dnaSequence({ species }));
  const differenceCount = [...sequence].filter((base, site) => base !== parentSequence[site]).length;

  await openSave(page, world);
  await getTab(page, "Species").click();
  const panel = getPanel(page);
  await panel.getByRole("button", { name }).first().click();
  await expect(panel).toContainText(/Main food.*Arose\s*about tick [\d,]+; named at [\d,]+/);
  await panel.getByText("Its typical DNA").click();
  await expect(panel.locator(".dna-sequence")).toHaveText(sequence);
  await expect(panel.locator(".dna-sequence mark")).toHaveCount(differenceCount);
  await expect(panel).toContainText(`Differences from ${parent}: ${differenceCount} of 256 bases.`);

  await getButton(page, `Visit a ${name}`).click();
  await panel.getByText("Its DNA").click();
  const orgot = Number(await page.locator("#orgot-id").textContent());
  await expect(panel.locator(".dna-sequence")).toHaveText(world.dnaSequence({ orgot }));
});
