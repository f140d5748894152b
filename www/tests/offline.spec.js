import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { runReplicate } from "../../pkg/orgot.js";
import { test } from "./browser.js";
import { downloadWorld, expect, getButton, getNotice, getTab, openFile, readTick, World } from "./page.js";
import { waitUntilStored } from "./storage.js";

const DIST = new URL("../dist/", import.meta.url);
const CONTENT_TYPES = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };

const world = World.create({ seed: 9, width: 24, height: 24 });
world.step(30);

/** Serves the built page from a subdirectory. Replacing `site.rewrite` simulates a new release. */
async function startStaticHost() {
  const site = { pages: {}, rewrite: (_, content) => content };
  const server = createServer(async (request, response) => {
    const name = request.url.replace("/school/orgot/", "") || "index.html";
    const content = site.pages[name] ?? (await readFile(new URL(name, DIST)).catch(() => undefined));
    response.writeHead(content ? 200 : 404, { "content-type": CONTENT_TYPES[extname(name)] ?? "" });
    response.end(content && site.rewrite(name, content));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => server.close().closeAllConnections();
  const url = `http://localhost:${server.address().port}/school/orgot/`;
  return Object.assign(site, { url, stop, [Symbol.dispose]: stop });
}

test("orgot.html is the whole product, from a file, with no network", async ({ page, context }) => {
  await context.setOffline(true);
  const requestedUrls = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requestedUrls.push(request.url()));
  await page.goto(new URL(`orgot.html${world.link()}`, DIST).href);
  expect((await downloadWorld(page)).summary().hash).toBe(world.summary().hash);
  await getButton(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(world.link());
  await getButton(page, "Close").click();
  await getTab(page, "Species").click();
  await page.locator(".legend-list.tall button").first().click();
  await getTab(page, "Genome").click();
  await page.getByText("DNA script (none)").click();
  await expect(page.locator(".cm-editor")).toBeVisible();
  expect(requestedUrls.filter((url) => !url.startsWith(new URL("orgot.html", DIST).href))).toEqual([]);
});

test("the page works in a sandboxed frame, where storage throws", async ({ page }) => {
  using site = await startStaticHost();
  const courseHtml = `<iframe sandbox="allow-scripts" width="1200" height="700" src="./${world.link()}"></iframe>`;
  site.pages["course.html"] = courseHtml;
  await page.goto(`${site.url}course.html`);
  const frame = page.frameLocator("iframe");
  await expect(getNotice(frame)).toContainText("Paused at tick 30");
  await getButton(frame, "Step").click();
  await expect.poll(() => readTick(frame)).toBe(31);
  await getButton(frame, "Not saved").click();
  await expect(frame.getByRole("dialog")).toContainText(
    "not storing your work: the browser forbids storage here",
  );
});

test.describe("the hosted page", () => {
  test.use({ serviceWorkers: "allow" });

  test("updates to a new release automatically, and works offline after a visit", async ({ page }) => {
    using site = await startStaticHost();
    const readCachedPage = () =>
      page.evaluate(async () =>
        (await caches.match("./", { cacheName: (await caches.keys()).at(-1) }))?.text(),
      );
    await page.goto(site.url + world.link());
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.rewrite = (name, content) =>
      name === "index.html"
        ? String(content).replace("a living", "a newer")
        : name === "service-worker.js"
          ? String(content).replace('VERSION = "', "$&2")
          : content;
    await page.reload();
    await expect(page).toHaveTitle(/a newer/);
    await expect.poll(readCachedPage).toContain("a newer");
    await expect
      .poll(() =>
        page.evaluate(async () => {
          const { active, installing, waiting } = await navigator.serviceWorker.getRegistration();
          return (installing ?? waiting ?? active).state;
        }),
      )
      .toBe("activated");
    const rows = runReplicate({ scenario: { width: 8, height: 8 }, ticks: 1, measures: [{}] }, 0);
    await openFile(page, "results.csv", rows);
    await expect(getNotice(page)).toContainText("Pooled 1 file");
    await waitUntilStored(page);
    site.stop();
    await page.reload();
    await expect(page.getByRole("heading", { name: "experiment: 1 run" })).toBeVisible();
    await page.goto("about:blank");
    await page.goto(site.url + world.link());
    await expect(page).toHaveTitle(/a newer/);
    await expect.poll(() => readTick(page)).toBe(30);
  });
});
