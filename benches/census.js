// The census as a run grows long: its memory, and the time to make and draw each view.
import { readFileSync } from "node:fs";
import { computeMedian, getWasmMegabytes, World } from "./common.js";
import { openPage } from "./page.js";

using world = World.create(
  readFileSync(new URL("../scenarios/divided-meadow.json", import.meta.url), "utf8"),
);
const saves = [62_500, 250_000, 1_000_000].map((tick) => {
  world.stepUntil({ tick });
  const megabytes = getWasmMegabytes();
  return { tick, megabytes, species: world.summary().species.length, save: world.save() };
});

/** Times from a click on a view to the end of the frame that draws it, which also sets the caption. */
async function measureViewMs(button) {
  const startTime = performance.now();
  button.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(".sheet > p").textContent);
  await new Promise(requestAnimationFrame);
  return performance.now() - startTime;
}

await using browser = await openPage();
for (const { tick, megabytes, species, save } of saves) {
  await browser.openFile(save);
  await browser.page.getByText(`Tick ${tick.toLocaleString("en-US")}`).waitFor();
  await browser.getButton("Census").click();
  const times = [];
  for (let round = 0; round < 3; round++) {
    for (const view of (await browser.page.locator(".census nav button").all()).toReversed())
      times.push(await view.evaluate(measureViewMs));
  }
  const [medianMs, maxMs] = [computeMedian(times), Math.max(...times)].map(Math.round);
  console.log(
    `Census at tick ${tick}: ${species} species, wasm memory ${megabytes.toFixed(1)} MB, save ${Math.round(save.length / 1024)} KB, a view in ${medianMs} ms (slowest ${maxMs} ms)`,
  );
}
