// The built page against the oldest browsers in browsers.json.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findUnsupportedStyles } from "./compatibility/styles.js";
import { compatData, isUnsupported } from "./compatibility/support.js";
import { findUnsupportedCalls } from "./compatibility/types.js";
import {
  captureDownload,
  countColours,
  expect,
  getButton,
  getNotice,
  getTab,
  openFile,
  openMeadow,
  test,
} from "./page.js";

const root = join(import.meta.dirname, "..");
const assets = join(root, "dist/assets");
const findAsset = (extension) =>
  join(
    assets,
    readdirSync(assets).find((name) => name.endsWith(extension)),
  );

/** The page tests for these before it uses them. */
const FEATURE_TESTED_CALLS = /'TouchEvent'|'getCoalescedEvents'/;
/** A browser that ignores these still shows a usable page. */
const OPTIONAL_STYLES = /^(cursor|scrollbar-width|align-content: safe)/;

test("the source calls nothing that the oldest browsers lack", () => {
  const directory = test.info().outputPath("libraries");
  mkdirSync(directory, { recursive: true });
  const newCalls = [
    "new Blob().bytes",
    "new Response().bytes",
    "Promise.withResolvers",
    "AbortSignal.any",
    "Map.groupBy",
    "[1].toSorted",
    "Symbol.dispose",
    'new Intl.NumberFormat("en", { signDisplay: "negative" })',
  ];
  const probe = join(directory, "probe.ts");
  writeFileSync(probe, newCalls.map((call) => `void ${call};`).join("\n"));
  const errors = findUnsupportedCalls([join(root, "src"), probe], directory);
  const isProbe = (error) => error.includes("probe.ts");
  expect(errors.filter(isProbe)).toHaveLength(newCalls.length);
  expect(errors.filter((error) => !isProbe(error) && !FEATURE_TESTED_CALLS.test(error))).toEqual([]);
});

test("the styles use nothing that the oldest browsers lack", () => {
  expect(findUnsupportedStyles("a:has(b){field-sizing:content;color:light-dark(red,blue)}")).toEqual([
    ":has",
    "field-sizing",
    "field-sizing: content",
    "color: light-dark",
  ]);
  const unsupported = findUnsupportedStyles(readFileSync(findAsset(".css"), "utf8"));
  expect(unsupported.filter((name) => !OPTIONAL_STYLES.test(name))).toEqual([]);
});

test("the wasm validates with only the features that the oldest browsers have", () => {
  const featuresByFlag = {
    simd: "fixed-width-SIMD",
    "bulk-memory": "bulk-memory-operations",
    "bulk-memory-opt": "bulk-memory-operations",
    "sign-ext": "sign-extension-operations",
    "nontrapping-float-to-int": "non-trapping-float-to-int-conversions",
    "reference-types": "reference-types",
    "call-indirect-overlong": "reference-types",
    multivalue: "multi-value",
  };
  const isAvailable = (name) =>
    compatData.webassembly[name] !== undefined && !isUnsupported(compatData.webassembly[name]);
  expect(Object.values(featuresByFlag).filter((name) => !isAvailable(name))).toEqual([]);
  // Every browser with SIMD has mutable globals, which the data does not list.
  const flags = [...Object.keys(featuresByFlag), "mutable-globals"].map((flag) => `--enable-${flag}`);
  execFileSync(join(root, "node_modules/.bin/wasm-opt"), [
    findAsset(".wasm"),
    "--mvp-features",
    ...flags,
    "-q",
  ]);
});

/** Returns `[global, member]` pairs, where a null member stands for the global itself. */
function listUnsupportedApis() {
  return Object.entries({ ...compatData.api, ...compatData.javascript.builtins }).flatMap(
    ([name, feature]) => {
      if (isUnsupported(feature)) return [[name, null]];
      const members = Object.keys(feature).filter((member) => isUnsupported(feature[member]));
      return members.map((member) => [name, member.replace(/_static$/, "")]);
    },
  );
}

/** Runs in the page and in each worker. */
function removeApis(apis) {
  const owners = { ...globalThis, TypedArray: Object.getPrototypeOf(Uint8Array), Iterator };
  for (const [name, member] of apis) {
    const owner = owners[name] ?? globalThis[name];
    if (member === null) Reflect.deleteProperty(globalThis, name);
    else if (owner)
      for (const target of [owner, owner.prototype ?? {}]) Reflect.deleteProperty(target, member);
  }
  // The properties of Symbol cannot be deleted.
  const originalSymbol = Symbol;
  globalThis.Symbol = (description) => originalSymbol(description);
  for (const key of Object.getOwnPropertyNames(originalSymbol).filter(
    (key) => !/dispose|^name$|^length$/i.test(key),
  ))
    globalThis.Symbol[key] = originalSymbol[key];
}

test("the page and its libraries work without the APIs that the oldest browsers lack", async ({ page }) => {
  const removalScript = `(${removeApis})(${JSON.stringify(listUnsupportedApis())});`;
  await page.addInitScript(`${removalScript}
    globalThis.Worker = class extends Worker {
      constructor(url) {
        const source = ${JSON.stringify(removalScript)} + "importScripts('" + url + "')";
        super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      }
    };`);
  await openMeadow(page);
  expect(await page.evaluate(() => [typeof Promise.withResolvers, typeof Blob.prototype.bytes])).toEqual([
    "undefined",
    "undefined",
  ]);
  await getTab(page, "Genome").click();
  await page.getByLabel("Species to edit").selectOption("Hare");
  await page.getByText("DNA script (none)").click();
  await page.locator(".cm-content").pressSequentially("cond start 1 .u");
  await expect(page.getByRole("option").filter({ hasText: ".up" }).first()).toBeVisible();
  await getButton(page, "Share").click();
  await expect(page.locator(".qr path")).toHaveAttribute("d", /^M/);
  await getButton(page, "Close").click();
  await getButton(page, "New world").click();
  await expect(page.locator(".preview")).toHaveAttribute("aria-busy", "false");
  expect(await countColours(page, ".preview canvas")).toBeGreaterThan(100);
  await getButton(page, "Cancel").click();
  for (const scene of ["Microbes", "Census", "Lessons"]) await getButton(page, scene).click();
  await openFile(
    page,
    "small.json",
    JSON.stringify({ scenario: { width: 8, height: 8 }, seeds: 2, ticks: 5, measures: [{}] }),
  );
  await getButton(page, "Run the experiment").click();
  await expect(page.getByRole("heading", { name: "experiment: 2 runs" })).toBeVisible();
  await getButton(page, "My worlds").click();
  const backup = await captureDownload(page, () => getButton(page, "Download everything").click());
  await page.reload();
  await expect(getNotice(page)).toContainText("Your world is back");
  await openFile(page, "backup.zip", backup);
  await expect(getNotice(page)).toContainText("already");
});

test("an unsupported browser shows the minimum versions", async ({ page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto("./");
  await expect(page.getByRole("status")).toHaveText(
    /cannot run Orgot.*iPadOS 16\.4, Chrome or Edge 111, or Firefox 114/,
  );
  expect(page.workers()).toEqual([]);
});
