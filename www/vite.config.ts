import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import browsers from "./browsers.json" with { type: "json" };

const target = Object.entries(browsers).map(([name, version]) => name.replace("safari_", "") + version);

/** The page passes the wasm to the bindings, whose default URL would put a copy in the worker's bundle. */
const removeDefaultWasmUrl = (): Plugin => ({
  name: "remove-default-wasm-url",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("pkg/orgot.js")
      ? code.replace(/new URL\('orgot_bg\.wasm', import\.meta\.url\)/, "null")
      : null,
});

/** Lets the wasm download in parallel with the script. */
const preloadWasm: Plugin = {
  name: "preload-wasm",
  transformIndexHtml: (_, { bundle = {} }) =>
    Object.keys(bundle)
      .filter((name) => name.endsWith(".wasm"))
      .map((name) => ({
        tag: "link",
        attrs: { rel: "preload", as: "fetch", crossorigin: true, href: `./${name}` },
      })),
};

const listOldestBrowsers: Plugin = {
  name: "list-oldest-browsers",
  transformIndexHtml: (html) =>
    html.replace(
      "$OLDEST_BROWSERS",
      `Safari or iPadOS ${browsers.safari}, Chrome or Edge ${browsers.chrome}, or Firefox ${browsers.firefox}`,
    ),
};

const emitServiceWorker: Plugin = {
  name: "service-worker",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = JSON.stringify(["./", ...Object.keys(bundle).filter((name) => name.startsWith("assets/"))]);
    const source = readFileSync(new URL("service-worker.js", import.meta.url), "utf8")
      .replace("$VERSION", createHash("sha256").update(files).digest("hex").slice(0, 16))
      .replace('["$FILES"]', files);
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

const renameToOrgotHtml: Plugin = {
  name: "named-orgot",
  enforce: "post",
  generateBundle(_, bundle) {
    this.emitFile({ type: "asset", fileName: "orgot.html", source: bundle["index.html"].source });
    delete bundle["index.html"];
  },
};

// `--mode single` adds the whole page as one file.
export default defineConfig(({ mode }) => ({
  base: "./",
  resolve: { alias: { orgot: decodeURIComponent(new URL("../pkg/orgot.js", import.meta.url).pathname) } },
  server: { fs: { allow: [".", "../pkg"] } },
  // From a file or a sandboxed frame, only a classic worker starts.
  worker: { format: "iife", plugins: () => [removeDefaultWasmUrl()] },
  build: { target, emptyOutDir: mode !== "single" },
  plugins: [
    removeDefaultWasmUrl(),
    listOldestBrowsers,
    mode === "single" ? [viteSingleFile(), renameToOrgotHtml] : [preloadWasm, emitServiceWorker],
  ],
}));
