// From pressing a brush on the running page to the frame that shows its effect, without a GPU.
import { computeMedian } from "./common.js";
import { openPage } from "./page.js";

/**
 * Times the next press twice: to the end of the frame whose canvas holds the brush's colour under
 * the pointer, and to the end of the frame that shows the worker's result, which changes Undo's title.
 */
function timeNextPress([x, y, colour]) {
  const canvas = document.querySelector("#map");
  const top = y - canvas.getBoundingClientRect().top;
  const countMatchingPixels = () => {
    const { data } = canvas.getContext("2d").getImageData(x - 45, top - 45, 90, 90);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === colour).length;
  };
  const initialCount = countMatchingPixels();
  const waitForFrame = () => new Promise(requestAnimationFrame);
  const titleChanged = new Promise((resolve) =>
    new MutationObserver(resolve).observe(document.querySelector("header"), {
      subtree: true,
      attributeFilter: ["title"],
    }),
  );
  const pressed = new Promise((resolve) => addEventListener("pointerdown", resolve, { once: true }));
  window.latency = pressed.then(({ timeStamp }) => {
    const getElapsedMs = () => performance.now() - timeStamp;
    const measurePreview = async () => {
      do await waitForFrame();
      while (countMatchingPixels() < initialCount + 60);
      return waitForFrame().then(getElapsedMs);
    };
    return Promise.all([
      measurePreview(),
      titleChanged.then(waitForFrame).then(waitForFrame).then(getElapsedMs),
    ]);
  });
}

/** Each brush's group, and a colour that it paints, as little-endian RGBA. */
const BRUSHES = [
  ["Terrain", "Barrier", 0xff50454a],
  ["Ultra-Food", undefined, 0xff1fd2ff],
];

await using browser = await openPage();
const { page, getButton } = browser;
for (const [width, height] of [
  [256, 192],
  [810, 608],
]) {
  await browser.openFile(JSON.stringify({ seed: width, width, height }));
  await page.getByText(`seed ${width}`).waitFor();
  await page.getByLabel("Speed").fill("8");
  await page.waitForTimeout(1000);
  const times = [];
  for (let index = 0; index < 20; index++) {
    const [group, brush, colour] = BRUSHES[index % 2];
    const [x, y] = [340 + 105 * (index % 5), 160 + 100 * Math.floor(index / 5)];
    await getButton(group).click();
    if (brush) await getButton(brush).click();
    await page.mouse.move(x, y);
    await page.waitForTimeout(300);
    await page.evaluate(timeNextPress, [x, y, colour]);
    await page.mouse.down();
    times.push(await page.evaluate(() => window.latency));
    await page.mouse.up();
  }
  for (const [index, label] of ["shown", "taken by the world"].entries()) {
    const durations = times.map((pair) => Math.round(pair[index]));
    console.log(
      `Stroke ${label}, ${width}×${height}: median ${computeMedian(durations)} ms, slowest of 20 ${Math.max(...durations)} ms`,
    );
  }
}
