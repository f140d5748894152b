import {
  downloadWorld,
  expect,
  expectAccessible,
  getButton,
  getNotice,
  getTab,
  openSave,
  test,
  World,
} from "./page.js";

async function openImproveDialog(page, sideLength) {
  const world = World.create({
    seed: 9,
    width: sideLength,
    height: sideLength,
    catalogue: ["Meadow grass"],
    settings: { sea: 0 },
  });
  world.command({
    new_species: { species: { name: "Hare", level: "primary", genome: { leaves: 0.8 } }, founders: 50 },
  });
  await openSave(page, world);
  await getTab(page, "Species").click();
  await page.getByRole("tabpanel").getByRole("button", { name: /Hare/ }).click();
  await getButton(page, "Improve this species").click();
  return world;
}

test("the workers' trials match the API's result, and the winner is applied as one command", async ({
  page,
}) => {
  using world = await openImproveDialog(page, 32);
  const dialog = page.getByRole("dialog");
  let verdict;
  for (let seed = 0; !verdict?.winner; seed++) {
    if (seed > 0) await getButton(page, "Try five more").click();
    verdict = world.improve("Hare", { seed });
    await expect(dialog.getByRole("status")).toHaveText(verdict.sentence);
  }
  for (const change of verdict.entrants.flatMap(({ told: descriptions }) => descriptions))
    await expect(dialog).toContainText(change);
  await expectAccessible(page);
  await getButton(page, `Apply variant ${verdict.winner}`).click();
  await expect(getNotice(page)).toContainText("Changed every Hare");
  world.editGenome({ species: "Hare" }, verdict.entrants[verdict.winner].changes);
  expect((await downloadWorld(page)).summary().hash).toBe(world.summary().hash);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("cancelling the trials terminates their workers and leaves the world unchanged", async ({ page }) => {
  using world = await openImproveDialog(page, 400);
  await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  await getButton(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);
  expect((await downloadWorld(page)).summary().hash).toBe(world.summary().hash);
});
