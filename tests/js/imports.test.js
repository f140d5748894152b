// Checks that the page's modules import each other without cycles.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { parseSync, Visitor } from "../../www/node_modules/vite/dist/node/index.js";

const SOURCE_DIRECTORY = new URL("../../www/src/", import.meta.url);

/** Returns the specifier of every static, type-only and dynamic import and every re-export in `source`. */
function listSpecifiers(path, source) {
  const { program, errors } = parseSync(path, source);
  assert.deepEqual(errors, [], `${path} does not parse`);
  const specifiers = [];
  function addSpecifier({ source: literal }) {
    if (!literal) return;
    assert.equal(typeof literal.value, "string", `${path} has an import whose specifier is not a literal`);
    specifiers.push(literal.value);
  }
  new Visitor({
    ImportDeclaration: addSpecifier,
    ImportExpression: addSpecifier,
    TSImportType: addSpecifier,
    ExportNamedDeclaration: addSpecifier,
    ExportAllDeclaration: addSpecifier,
  }).visit(program);
  return specifiers;
}

/** Takes each module's source text by path, and returns the paths of the modules that each imports. */
function buildImportGraph(sources) {
  const graph = new Map();
  for (const [path, source] of Object.entries(sources)) {
    const importedPaths = listSpecifiers(path, source)
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => posix.join(posix.dirname(path), specifier.replace(/\?.*/, "")))
      .filter((importedPath) => !/\.(css|json|wasm|webp)$/.test(importedPath));
    for (const importedPath of importedPaths)
      assert.ok(
        importedPath in sources,
        `${path} imports ${importedPath}, which is not the path of a module`,
      );
    graph.set(path, importedPaths);
  }
  return graph;
}

/** Returns a cycle, such as "a.ts -> b.ts -> a.ts", for each back edge of a depth-first search of `graph`. */
function findCycles(graph) {
  const cycles = [];
  const finishedPaths = new Set();
  function visitModule(path, stack) {
    if (stack.includes(path)) {
      cycles.push([...stack.slice(stack.indexOf(path)), path].join(" -> "));
    } else if (!finishedPaths.has(path)) {
      for (const importedPath of graph.get(path)) visitModule(importedPath, [...stack, path]);
      finishedPaths.add(path);
    }
  }
  for (const path of graph.keys()) visitModule(path, []);
  return cycles;
}

test("www/src has no import cycle", () => {
  const paths = globSync("**/*.{ts,tsx}", { cwd: SOURCE_DIRECTORY });
  const sources = paths.map((path) => [path, readFileSync(new URL(path, SOURCE_DIRECTORY), "utf8")]);
  const graph = buildImportGraph(Object.fromEntries(sources));
  assert.ok(graph.get("main.tsx").includes("app/App.tsx"));
  assert.deepEqual(findCycles(graph), []);
});

for (const statement of [
  'import { value } from "../a.ts";',
  'import "../a.ts";',
  'import type { Type } from "../a.ts";',
  'import Worker from "../a.ts?worker&inline";',
  'export { value } from "../a.ts";',
  'export type * from "../a.ts";',
  'const load = () => import("../a.ts");',
  'type Type = import("../a.ts").Type;',
]) {
  test(`a cycle through \`${statement}\` is detected`, () => {
    const sources = {
      "a.ts": 'import "./b.tsx";',
      "b.tsx": 'import "./lib/c.ts"; <p />;',
      "lib/c.ts": statement,
    };
    assert.deepEqual(findCycles(buildImportGraph(sources)), ["a.ts -> b.tsx -> lib/c.ts -> a.ts"]);
  });
}

test("two modules that import the same module are not a cycle", () => {
  const sources = { "a.ts": 'import "./b.ts"; import "./c.ts";', "b.ts": 'import "./c.ts";', "c.ts": "" };
  assert.deepEqual(findCycles(buildImportGraph(sources)), []);
});
