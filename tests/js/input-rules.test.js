// Checks that the limits, name rules and view options that the page reads agree with the core's behaviour.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, {
  appendNumberToName,
  Dish,
  findBuiltInLessonName,
  getInputLimits,
  getLessonJson,
  getViewOptions,
  isZipFile,
  lessonLink,
  lessons,
  listMendelianGenes,
  readSpecies,
  toNameKey,
  World,
} from "../../pkg/orgot.js";

await init({ module_or_path: readFileSync(new URL("../../pkg/orgot_bg.wasm", import.meta.url)) });

test("each side limit is accepted, and the next value is rejected", () => {
  const { minSideTiles, maxWorldSideTiles, maxDishSideTiles } = getInputLimits();
  for (const [Simulation, maxWidth] of [
    [World, maxWorldSideTiles],
    [Dish, maxDishSideTiles],
  ]) {
    const create = (width) => Simulation.create("default", { width, height: minSideTiles });
    assert.equal(create(maxWidth).roster().width, maxWidth);
    assert.throws(() => create(maxWidth + 1), /past the limit/);
    assert.throws(() => create(minSideTiles - 1), /too small/);
  }
});

test("a name of the maximum length is still valid with a number appended", () => {
  const readName = (name) => readSpecies(JSON.stringify({ name, level: "primary" })).name;
  const longestName = "🐇".repeat(getInputLimits().maxNameChars);
  assert.equal(readName(longestName), longestName);
  assert.throws(() => readName(`${longestName}x`), /a name must be/);
  assert.match(readName(appendNumberToName(longestName, 9999)), /^🐇+ 9999$/u);
  assert.equal(appendNumberToName("Hare", 2), "Hare 2");
});

test("a name's key ignores case, outer spaces and the kind of separator", () => {
  assert.equal(toNameKey(" Snow-Hare 2 "), "snow_hare_2");
});

test("only the link to a built-in lesson has a built-in name", () => {
  for (const name of lessons()) assert.equal(findBuiltInLessonName(lessonLink(name)), name);
  const customLesson = { ...JSON.parse(getLessonJson("growth")), title: "Custom" };
  assert.equal(findBuiltInLessonName(lessonLink(customLesson)), undefined);
});

test("a zip is detected by its whole signature", () => {
  assert.deepEqual(["PK\x03\x04rest", "PK,seed", ""].map(isZipFile), [true, false, false]);
});

test("a view's options are the query fields that change its chart", () => {
  const world = World.create("default", { seed: 1, width: 64, height: 48 });
  world.step(2500);
  assert.deepEqual(listMendelianGenes(), ["coat", "marker"]);
  const views =
    "populations levels biomes phase gene_spread gene_history alleles genotypes births_and_deaths deaths life_spans ages food_web pyramid tree diversity feed microbe_energy microbe_history microbe_tree microbe_feed";
  for (const view of views.split(" ")) {
    const { takesLog, takesRecent, takesPatch, genes, againstGroups } = getViewOptions(view);
    const defaultChart = world.encodeChart({ view });
    const changesChart = (fields) =>
      Buffer.compare(world.encodeChart({ view, ...fields }), defaultChart) !== 0;
    assert.deepEqual(
      [{ log: true }, { recent: true }, { patch: 1 }, { gene: "marker" }, { against: "plant" }].map(
        changesChart,
      ),
      [takesLog, takesRecent, takesPatch, genes !== null, againstGroups !== null],
      view,
    );
  }
});
