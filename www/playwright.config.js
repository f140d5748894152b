import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const pathDirectories = process.env.PATH.split(delimiter);
const findOnPath = (...names) =>
  names.flatMap((name) => pathDirectories.map((directory) => join(directory, name))).find(existsSync);

/** Launch options for the first of `preferredNames` on PATH, or else for the full browser. */
export const getChromiumOptions = (...preferredNames) => ({
  executablePath:
    process.env.CHROME ?? findOnPath(...preferredNames, "chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu"],
});
// The full browser spends nearly two CPU seconds on each new window's address bar.
const chromium = { launchOptions: getChromiumOptions("chromium-headless-shell") };
// This channel drives an ordinary Firefox, and not Playwright's own build.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? findOnPath("firefox", "firefox-esr"),
    // The download panel would take the focus, and fields would receive no blur event.
    firefoxUserPrefs: { "browser.download.alwaysOpenPanel": false, "focusmanager.testmode": true },
  },
};
const port = Number(process.env.TEST_PORT ?? 4391);
const isFirefox = process.env.IN_FIREFOX !== undefined;

export default defineConfig({
  testDir: "tests",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${port}`,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
    actionTimeout: 15_000,
    ...(isFirefox ? firefox : chromium),
  },
  // Vite allows one preview of a project at a time, and `make play` may be running.
  webServer: { command: `npx vite preview --port ${port} --strictPort --bypass-lock`, port },
});
