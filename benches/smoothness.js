// The page's startup time, frame times, input latency, idle CPU use, and tick rate with 100,000 animals.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { computeMedian, computeQuantile, World } from "./common.js";
import { openPage } from "./page.js";

const FULL_SPEED = "8";
const formatDistribution = (times) =>
  `median ${computeMedian(times).toFixed(0)} ms, 95% within ${computeQuantile(times, 0.95).toFixed(0)}, slowest ${Math.max(...times).toFixed(0)}`;

await using browser = await openPage();
const { page, getButton, readTick } = browser;

/** An init script. Startup ends at the frame after the displayed tick first changes. */
function observeStartup() {
  let initialTick;
  window.startup = new Promise((resolve) => {
    const pollTick = () => {
      const displayedTick = document.querySelector("#tick")?.textContent;
      initialTick ??= displayedTick;
      if (displayedTick === initialTick) return requestAnimationFrame(pollTick);
      requestAnimationFrame((ms) => resolve({ ms, urls: window.listFetchedUrls(ms) }));
    };
    requestAnimationFrame(pollTick);
  });
  window.listFetchedUrls = (ms) =>
    performance
      .getEntries()
      .filter((entry) => "transferSize" in entry && entry.name.startsWith("http") && entry.startTime < ms)
      .map((entry) => entry.name);
}

async function measureStartup() {
  await using _ = await page.addInitScript(observeStartup);
  const visits = [];
  for (let visit = 0; visit < 9; visit++) {
    await browser.loadFreshPage();
    await page.waitForFunction(() => window.startup);
    visits.push(await page.evaluate(() => window.startup));
  }
  const getGzippedSize = (url) =>
    gzipSync(
      readFileSync(
        new URL(`../www/dist${new URL(url).pathname.replace(/\/$/, "/index.html")}`, import.meta.url),
      ),
    ).length;
  const bytes = visits.map(({ urls }) => urls.map(getGzippedSize).reduce((a, b) => a + b));
  console.log(
    `Start: ${formatDistribution(visits.map(({ ms }) => ms))}; ${Math.round(Math.max(...bytes) / 1000)} KB gzipped`,
  );
}

/**
 * Records each frame's work time, from its first callback to the end of painting, and the frame intervals.
 */
async function recordFrames(motion) {
  const map = document.querySelector("#map");
  const dispatchMouseEvent = (target, type, x, y) =>
    target.dispatchEvent(new MouseEvent(type, { clientX: x, clientY: y, view: window, bubbles: true }));
  const motions = {
    still() {},
    panning: (ms) =>
      dispatchMouseEvent(
        window,
        "mousemove",
        500 + 900 * Math.sin(ms / 1500),
        300 + 500 * Math.sin(ms / 1100),
      ),
    zooming: (ms) =>
      map.dispatchEvent(
        new WheelEvent("wheel", { clientX: 500, clientY: 300, deltaY: ms % 2400 < 1200 ? 24 : -24 }),
      ),
  };
  const { port1, port2 } = new MessageChannel();
  const [workTimes, frameIntervals, recordingStartTime] = [[], [], performance.now()];
  let lastFrameTime;
  port1.onmessage = ({ data: startTime }) => {
    workTimes.push(performance.now() - startTime);
    motions[motion](performance.now() - recordingStartTime);
  };
  if (motion === "panning") dispatchMouseEvent(map, "mousedown", 500, 300);
  const originalRequestFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    originalRequestFrame((time) => {
      if (time !== lastFrameTime) {
        if (lastFrameTime) frameIntervals.push(time - lastFrameTime);
        lastFrameTime = time;
        port2.postMessage(performance.now());
      }
      callback(time);
    });
  while (performance.now() < recordingStartTime + 9600) await new Promise(window.requestAnimationFrame);
  window.requestAnimationFrame = originalRequestFrame;
  port1.close();
  dispatchMouseEvent(window, "mouseup", 500, 300);
  return { workTimes, frameIntervals };
}

async function measureFrames(label) {
  for (const motion of ["still", "panning", "zooming"]) {
    const { workTimes, frameIntervals } = await page.evaluate(recordFrames, motion);
    const formatPercentBelow = (times, limitMs) =>
      ((100 * times.filter((ms) => ms < limitMs).length) / times.length).toFixed(1);
    console.log(
      `Frames, ${label}, ${motion}: ${formatPercentBelow(workTimes, 16)}% under 16 ms (${formatDistribution(workTimes)}); ${formatPercentBelow(frameIntervals, 25)}% on time`,
    );
  }
}

/**
 * Times from the next click or key to the end of the frame in which `pattern`'s match in `selector` changes.
 */
function timeNextInput([selector, pattern]) {
  const readMatch = () => document.querySelector(selector)?.textContent.match(pattern)?.[0];
  const waitForFrame = () => new Promise(requestAnimationFrame);
  const input = new Promise((resolve) => {
    for (const type of ["pointerup", "keydown"])
      addEventListener(type, ({ timeStamp }) => resolve([timeStamp, readMatch()]), {
        once: true,
        capture: true,
      });
  });
  window.latency = input.then(async ([startTime, initialMatch]) => {
    do await waitForFrame();
    while ((!readMatch() || readMatch() === initialMatch) && performance.now() < startTime + 2000);
    await waitForFrame();
    return performance.now() - startTime;
  });
}

async function measureInputLatency() {
  await browser.loadFreshPage();
  await page.waitForTimeout(2000);
  const inputs = [
    [
      "a click on the map",
      ["[role=tabpanel]", /[nN]o\. \d+|Tile \d+, \d+/],
      (index) => page.mouse.click(300 + 25 * index, 200 + 90 * (index % 3)),
    ],
    [
      "a chart",
      [".bottom .legend-list li", /\D+/],
      (index) => getButton(index % 2 ? "Animals" : "Plants").click(),
    ],
    ["Space", [".run", /.+/], () => page.locator("#map").press(" ")],
  ];
  for (const speed of ["0", FULL_SPEED]) {
    await page.getByLabel("Speed").fill(speed);
    for (const [label, observedText, sendInput] of inputs) {
      const times = [];
      for (let index = 0; index < 20; index++) {
        await page.waitForTimeout(150 + 17 * index);
        await page.evaluate(timeNextInput, observedText);
        await sendInput(index);
        times.push(await page.evaluate(() => window.latency));
      }
      console.log(
        `Answer to ${label}, ${speed === "0" ? "slowest" : "full"} speed: ${formatDistribution(times)}`,
      );
    }
  }
}

async function measureIdleCpu() {
  await getButton("Pause").click();
  // Lets the last autosave and garbage collection finish first.
  await page.waitForTimeout(40_000);
  await browser.session.send("Performance.enable");
  const [initialCpuSeconds, initialScriptSeconds] = [
    await browser.readCpuSeconds(),
    await readScriptSeconds(),
  ];
  await new Promise((resolve) => setTimeout(resolve, 20_000));
  const [seconds, scriptSeconds] = [
    (await browser.readCpuSeconds()) - initialCpuSeconds,
    (await readScriptSeconds()) - initialScriptSeconds,
  ];
  console.log(
    `Paused for 20 s: ${scriptSeconds.toFixed(3)} s of script; ${seconds.toFixed(2)} CPU seconds in all the browser`,
  );
}

async function readScriptSeconds() {
  const { metrics } = await browser.session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ScriptDuration").value;
}

async function measureLargeWorld() {
  using world = World.create("default", { width: 900, height: 675 });
  world.step(2000);
  await browser.openFile(world.save());
  await page.getByText("Tick 2,000").waitFor();
  await page.getByLabel("Speed").fill(FULL_SPEED);
  await getButton("Run").click();
  await page.waitForTimeout(2000);
  const [startTick, startTime] = [await readTick(), performance.now()];
  await page.waitForTimeout(20_000);
  const [endTick, seconds] = [await readTick(), (performance.now() - startTime) / 1000];
  await measureFrames("100,000 animals");
  await getButton("Pause").click();
  world.stepUntil({ tick: startTick });
  const initialUpdateCount = world.summary().animal_updates;
  world.stepUntil({ tick: endTick });
  const animalCount = Math.round(
    (world.summary().animal_updates - initialUpdateCount) / (endTick - startTick),
  );
  console.log(
    `${animalCount} animals on the page: ${((endTick - startTick) / seconds).toFixed(0)} ticks a second`,
  );
}

const selectedPart = process.argv[2];
if (!selectedPart || selectedPart === "start") await measureStartup();
if (!selectedPart || selectedPart === "default") {
  await browser.loadFreshPage();
  await page.getByLabel("Speed").fill(FULL_SPEED);
  await page.waitForTimeout(3000);
  await measureFrames("default world");
  await measureInputLatency();
  await measureIdleCpu();
}
if (!selectedPart || selectedPart === "crowd") await measureLargeWorld();
