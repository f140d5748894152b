// Type-checks source against TypeScript's own libraries, with every member that one of the oldest
// browsers lacks renamed. Unlike a search by name, this tells Blob.bytes from any other `bytes`.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compatData, isUnsupported } from "./support.js";

const root = join(import.meta.dirname, "../..");
const libraryDirectory = join(
  root,
  `node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib`,
);
const builtins = compatData.javascript.builtins;

/** Returns the compatibility entries of a TypeScript interface. A mixin has those of its subtypes. */
function findOwners(interfaceName, libraryText) {
  const name = interfaceName
    .replace(/^Readonly|Constructor$/g, "")
    .replace("IteratorObject", "Iterator")
    .replace(/^(?:Big)?(?:Int|Uint|Float)\d+\w*Array$/, (arrayName) =>
      arrayName === "Uint8Array" ? arrayName : "TypedArray",
    );
  const owners = [builtins[name], name === "Uint8Array" && builtins.TypedArray, compatData.api[name]].filter(
    Boolean,
  );
  if (owners.length > 0) return owners;
  const subtypes = libraryText.matchAll(
    new RegExp(`^interface (\\w+) extends [^{]*\\b${interfaceName}\\b`, "gm"),
  );
  return [...subtypes].map(([, subtype]) => compatData.api[subtype]).filter(Boolean);
}

function renameUnsupportedMembers(text) {
  let [owners, keySuffix] = [[], ""];
  const renameLine = (line) => {
    const [, keyword, name] = line.match(/^\s*(interface|declare var|declare function) (\w+)/) ?? [];
    if (keyword) {
      [owners, keySuffix] = [findOwners(name, text), keyword === "declare var" ? "_static" : ""];
      const global = compatData.api[name] ?? compatData.api.Window[name] ?? builtins[name];
      return keyword !== "interface" && isUnsupported(global)
        ? line.replace(name, `unsupported_${name}`)
        : line;
    }
    const [, member] = line.match(/^\s+(?:readonly )?(\w+)[<(:]/) ?? [];
    const isMissing = member && owners.some((owner) => isUnsupported(owner[member + keySuffix]));
    return isMissing ? line.replace(new RegExp(`\\b${member}\\b`), `unsupported_${member}`) : line;
  };
  return text
    .split("\n")
    .filter((line) => !line.startsWith("///"))
    .map(renameLine)
    .join("\n");
}

/** Returns the compiler's errors for `paths`. Its inputs are written to `outputDirectory`. */
export function findUnsupportedCalls(paths, outputDirectory) {
  // The later Intl libraries add option values, such as signDisplay: "negative", that Firefox 114 rejects.
  const isLibrary = (name) =>
    /^lib\.(es|dom|decorators)/.test(name) && !/full|es6|es(202[3-9]|next)\.intl/.test(name);
  const files = readdirSync(libraryDirectory)
    .filter(isLibrary)
    .map((name) => {
      const path = join(outputDirectory, name);
      writeFileSync(path, renameUnsupportedMembers(readFileSync(join(libraryDirectory, name), "utf8")));
      return path;
    });
  const compilerOptions = { noLib: true, lib: null, skipLibCheck: true, types: [] };
  files.push(join(root, "node_modules/vite/client.d.ts"));
  const configPath = join(outputDirectory, "tsconfig.json");
  writeFileSync(
    configPath,
    JSON.stringify({ extends: join(root, "tsconfig.json"), compilerOptions, files, include: paths }),
  );
  const { stdout, error } = spawnSync(
    join(root, "node_modules/.bin/tsc"),
    ["-p", configPath, "--pretty", "false"],
    {
      encoding: "utf8",
    },
  );
  if (error) throw error;
  return stdout.split("\n").filter((line) => line.includes("error TS"));
}
