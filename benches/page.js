// The built page in Chromium, without a GPU, for the benchmarks.
import { createRequire } from "node:module";
import { join } from "node:path";
import config, { getChromiumOptions } from "../www/playwright.config.js";

const root = join(import.meta.dirname, "../www");
const require = createRequire(join(root, "package.json"));

export async function openPage() {
  const server = await require("vite").preview({ root, logLevel: "silent" });
  const browser = await require("@playwright/test").chromium.launch(getChromiumOptions());
  const page = await browser.newPage({ viewport: config.use.viewport });
  const [url] = server.resolvedUrls.local;
  const session = await page.context().newCDPSession(page);
  /** Loads the page as a first visit does, with no autosave and nothing cached. */
  async function loadFreshPage(link = "") {
    await page.goto("about:blank");
    await session.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "all" });
    await session.send("Network.clearBrowserCache");
    await page.goto(url + link, { waitUntil: "commit" });
  }
  return {
    page,
    session,
    loadFreshPage,
    getButton: (name) => page.getByRole("button", { name, exact: true }),
    readTick: async () => Number((await page.locator("#tick").textContent()).replaceAll(",", "")),
    /** Opens a save or a scenario on a fresh page. */
    async openFile(content) {
      await loadFreshPage();
      const file = { name: "world", mimeType: "application/octet-stream", buffer: Buffer.from(content) };
      await page.locator("header input[type=file]").setInputFiles(file);
    },
    /** Returns the total CPU time of all the browser's processes. */
    async readCpuSeconds() {
      const system = await browser.newBrowserCDPSession();
      const { processInfo } = await system.send("SystemInfo.getProcessInfo");
      await system.detach();
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    },
    async [Symbol.asyncDispose]() {
      await browser.close();
      await server.close();
    },
  };
}
