// Captures the thumbnails of the gallery's worlds and the lessons. `node pictures.js [NAME...]`.
import { readFileSync, writeFileSync } from "node:fs";
import { openPage } from "../../benches/page.js";
import init, { lessons } from "../../pkg/orgot.js";
import worlds from "../src/gallery/worlds.json" with { type: "json" };
import { waitForFrames } from "../tests/clock.js";

await init({ module_or_path: readFileSync(new URL("../../pkg/orgot_bg.wasm", import.meta.url)) });
await using browser = await openPage();
const { page, getButton, loadFreshPage, readTick } = browser;

/** The map refines its terrain and sprites over many frames after a zoom. */
const REFINEMENT_FRAME_COUNT = 48;

async function captureThumbnail(name, tickCount, zoomCount, widthFraction = 0.62) {
  const targetTick = (await readTick()) + tickCount;
  if (await getButton("Run").isVisible()) await getButton("Run").click();
  await getButton("Pause").waitFor();
  const hasReachedOrPaused = (tick) =>
    Number(document.querySelector("#tick").textContent.replaceAll(",", "")) >= tick ||
    !document.querySelector(".run").textContent.includes("Pause");
  await page.waitForFunction(hasReachedOrPaused, targetTick, { timeout: 0 });
  if (await getButton("Pause").isVisible()) await getButton("Pause").click();
  for (let count = 0; count < zoomCount; count++) await getButton("Zoom in").click();
  await waitForFrames(page, REFINEMENT_FRAME_COUNT);
  const url = await page.locator("#map").evaluate((map, widthFraction) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 180 });
    const [context, width] = [canvas.getContext("2d"), widthFraction * map.width];
    const height = (width * canvas.height) / canvas.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(map, (map.width - width) / 2, (map.height - height) / 2, width, height, 0, 0, 400, 180);
    return canvas.toDataURL("image/webp", 0.6);
  }, widthFraction);
  writeFileSync(
    new URL(`../src/gallery/pictures/${name}.webp`, import.meta.url),
    Buffer.from(url.split(",")[1], "base64"),
  );
}

/** For the worlds whose subject takes time to appear. */
const TICKS_BEFORE_PICTURE = { islands: 3000, archipelago: 9000, wildfire: 35, wells: 3000, colony: 40 };

/** For the worlds whose subject spans the map. */
const WIDTH_FRACTIONS = { colony: 0.96, islands: 0.96, archipelago: 0.96, "second-radiation": 0.96 };

// Reduced motion turns off night shading, which would darken some thumbnails.
await page.emulateMedia({ reducedMotion: "reduce" });
const isRequested = (name) => process.argv.length < 3 || process.argv.includes(name);
for (const { name, title, dish } of worlds.filter(({ name }) => isRequested(name))) {
  await loadFreshPage();
  await getButton("Gallery").click();
  await page.getByRole("button", { name: title }).click();
  await page.getByRole("dialog").first().waitFor({ state: "detached" });
  await captureThumbnail(name, TICKS_BEFORE_PICTURE[name] ?? (dish ? 300 : 5), 0, WIDTH_FRACTIONS[name]);
}
for (const name of lessons().filter(isRequested)) {
  await loadFreshPage(`#lesson=${name}`);
  await captureThumbnail(`lesson-${name}`, 200, 2);
}
