// Runs the docs' examples in a temporary project that has the package installed.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";

const root = join(import.meta.dirname, "../..");
const readText = (path) => readFileSync(join(root, path), "utf8");
const extractCodeBlocks = (page, language) =>
  readText(page)
    .split("```")
    .filter((block) => block.startsWith(`${language}\n`))
    .map((block) => block.slice(language.length));

const ALL_PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));
// The examples in extending.md need a build, so `make validate` runs them.
const RUNNABLE_PAGES = ALL_PAGES.filter((name) => name !== "docs/extending.md");

const project = mkdtempDisposableSync(join(tmpdir(), "orgot-"));
const env = {
  ...process.env,
  PATH: [join(root, "target/debug"), join(root, "www/node_modules/.bin"), process.env.PATH].join(delimiter),
};
const runShell = (script, cwd = project.path) => promisify(execFile)("bash", ["-ec", script], { cwd, env });

before(() =>
  runShell(
    `echo '{"type": "module"}' > package.json; npm install --offline --no-audit $(npm pack --silent '${root}/pkg')`,
  ),
);
after(() => project.remove());

const PRELUDE = `import * as orgot from "orgot";
  import { readFileSync } from "node:fs";
  await orgot.default({ module_or_path: readFileSync(new URL(import.meta.resolve("orgot/orgot_bg.wasm"))) });`;
/** Returns a script that defines the globals assumed by an example with no imports. */
const createGlobalsScript = (page) => `Object.assign(globalThis, orgot, {
  world: orgot.World.create(),
  cancelled: false,
  text: ${JSON.stringify(readText("src/planet/catalogue/example_scripts/alga.txt"))},
  experiment: ${JSON.stringify(extractCodeBlocks(page, "json")[0])},
});`;

describe("every example runs", { concurrency: 2 }, () => {
  for (const page of RUNNABLE_PAGES) {
    const commands = extractCodeBlocks(page, "sh").filter((block) => !block.startsWith("\nmake"));
    const programs = [
      ...extractCodeBlocks(page, "js").map(
        (block) => PRELUDE + (block.includes("import ") ? "" : createGlobalsScript(page)) + block,
      ),
      ...extractCodeBlocks(page, "ts"),
    ];
    if (commands.length + programs.length === 0) continue;
    test(page, async () => {
      const directory = join(project.path, page);
      mkdirSync(directory, { recursive: true });
      writeFileSync(join(directory, "sunlight.json"), extractCodeBlocks("docs/experiments.md", "json")[0]);
      await runShell(`orgot run --size 32x24 --ticks 10 --save world.orgot\n${commands.join("")}`, directory);
      for (const program of programs) {
        writeFileSync(join(directory, "example.ts"), program);
        await runShell("node example.ts", directory);
      }
    });
  }

  test("the scenario, the gene file and the script", async () => {
    const files = {
      "s.json": extractCodeBlocks("docs/reference.md", "json")[0],
      "g.json": extractCodeBlocks("docs/dish.md", "json")[0],
      "d.txt": readText("docs/scripts.md").split("```")[1],
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(project.path, name), text);
    const [world, script] = await Promise.all(
      ["orgot run s.json --ticks 501 --json", "orgot dna check d.txt --json"].map(async (command) =>
        JSON.parse((await runShell(command)).stdout),
      ),
    );
    assert.deepEqual([world.skipped_commands, script.warnings], [[], []]);
    await runShell("orgot dish --genes g.json --turns 10");
  });
});

test("the package's types pass a strict check, need no other library, and declare nullable values", async () => {
  writeFileSync(
    join(project.path, "typed.ts"),
    `import { type Lesson, World } from "orgot";
    using world = World.create("default", { seed: 1 });
    new Blob([world.save()]);
    world.draw(document.createElement("canvas"), { scale: 30, selected: world.pick(1, 1) });
    const report = world.inspect({ tile: [0, 0] });
    if (report.kind === "tile" && report.plant !== null) report.plant.species;
    export const check: Lesson["test"]["checks"][0] = { measure: "hares", over: { treatment: "no foxes" } };`,
  );
  await runShell("tsc --noEmit --strict --module nodenext --target esnext --lib es2023 typed.ts >&2");
  const names = readText("pkg/orgot.d.ts").match(/(?<=^export (interface|type|class) )\w+/gm);
  assert.equal(new Set(names).size, names.length);
});

test("every link in the docs leads to a page and a heading", () => {
  const toAnchor = (heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  for (const page of ALL_PAGES) {
    for (const [link, path, anchor] of readText(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(root, target)), `${page}: ${link}`);
      assert.ok(
        !anchor ||
          readText(target)
            .match(/^#+ .*/gm)
            .map(toAnchor)
            .includes(anchor),
        `${page}: ${link}`,
      );
    }
  }
});
