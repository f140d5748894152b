// Completes wasm-pack's npm package: adds the docs, type library references and Node.js version.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const resolvePath = (path) => join(import.meta.dirname, "..", path);
const readText = (path) => readFileSync(resolvePath(path), "utf8");

const LIBRARIES = '/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n';
writeFileSync(resolvePath("pkg/orgot.d.ts"), LIBRARIES + readText("pkg/orgot.d.ts").replace(LIBRARIES, ""));

// Browsers without Symbol.dispose run `using` as compiled by a bundler, which looks for this symbol.
const DISPOSE_SYMBOL = 'Symbol.dispose ??= Symbol.for("Symbol.dispose");\n';
writeFileSync(
  resolvePath("pkg/orgot.js"),
  DISPOSE_SYMBOL + readText("pkg/orgot.js").replace(DISPOSE_SYMBOL, ""),
);

cpSync(resolvePath("docs"), resolvePath("pkg/docs"), {
  recursive: true,
  filter: (path) => !path.endsWith(".png"),
});
writeFileSync(
  resolvePath("pkg/README.md"),
  readText("docs/embedding.md").replaceAll(/\]\((?=\w+\.md)/g, "](docs/"),
);

const manifest = JSON.parse(readText("pkg/package.json"));
const additions = { engines: { node: ">=26" }, files: [...new Set([...manifest.files, "docs"])] };
writeFileSync(resolvePath("pkg/package.json"), `${JSON.stringify({ ...manifest, ...additions }, null, 2)}\n`);
