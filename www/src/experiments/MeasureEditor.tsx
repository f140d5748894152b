// The editor for one measure of an experiment.
import {
  type GroupOptions,
  type GroupSelector,
  geneTable,
  getAllGroupOptions,
  getDefaultMeasureName,
  getMeasureTables,
  listMendelianGenes,
  type Measure,
  type ParameterSpec,
  type Quantity,
  type Take,
} from "orgot";
import { useMemo } from "preact/hooks";
import { GroupSelect } from "../census/GroupSelect.tsx";
import { LabelledSelect } from "../controls/LabelledSelect.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { speciesByName } from "../planet/state.ts";
import { inputLimits } from "../simulation/limits.ts";
import { getSpeciesGeneTable } from "./FactorEditor.tsx";

const TWO_GROUP_TAKES = ["lag", "correlation"];
const ALLELE_QUANTITIES = ["allele", "variation", "inbreeding"];

function getAnimalGroupOptions(): GroupOptions {
  const options = getAllGroupOptions();
  return { ...options, levels: options.levels.filter((level) => level !== "plant"), species: "animals" };
}

const toOption = (name: string): [string, string] => [name, name.replaceAll("_", " ")];
const normaliseGroup = (group?: GroupSelector | null): GroupSelector =>
  typeof group !== "string"
    ? (group ?? { level: "animals" })
    : getAllGroupOptions().levels.includes(group)
      ? { level: group }
      : { species: group };

function isPlantGroup(group?: GroupSelector | null) {
  const { level, species } = normaliseGroup(group) as { level?: string; species?: string };
  return (level ?? speciesByName.value.get(species ?? "")?.level) === "plant";
}

/** Replaces a plant `group` if `quantity` cannot be measured for it. */
function constrainGroup(
  group: GroupSelector | null | undefined,
  quantity?: Quantity,
): GroupSelector | undefined {
  if (!isPlantGroup(group)) return group ?? undefined;
  if (ALLELE_QUANTITIES.includes(quantity ?? "")) return { level: "animals" };
  // Light is counted only for all plants together.
  return quantity === "energy" ? { level: "plant" } : (group ?? undefined);
}

/** Returns "" for a generated name, so that it is regenerated from the other fields. */
function getCustomName(measure: Measure) {
  const [name, defaultName] = [measure.name ?? "", getDefaultMeasureName(measure)];
  return name.startsWith(defaultName) && /^( \d+)?$/.test(name.slice(defaultName.length)) ? "" : name;
}

function listMeasurableGenes({ quantity = "population", of }: Measure): ParameterSpec[] {
  const group = normaliseGroup(of) as { level?: string; species?: string };
  const genes = group.level === "plant" ? geneTable("plant") : getSpeciesGeneTable(group.species);
  if (ALLELE_QUANTITIES.includes(quantity))
    return genes.filter(({ name }) => listMendelianGenes().includes(name));
  return quantity === "gene" ? genes.filter(({ kind }) => kind.type !== "slot") : [];
}

const listGeneOptions = (spec?: ParameterSpec) =>
  spec?.kind.type === "choice" ? spec.kind.options : spec?.kind.type === "switch" ? ["no", "yes"] : [];

/** Returns `measure` with exactly the fields that its `quantity` and `take` need. */
function normaliseMeasure(measure: Measure): Measure {
  const { name, quantity, from, to } = measure;
  const isMicrobes = quantity === "microbes";
  const take =
    isMicrobes && TWO_GROUP_TAKES.includes(measure.take ?? "") ? "final" : (measure.take ?? "final");
  const of = isMicrobes ? undefined : constrainGroup(measure.of, quantity);
  const genes = listMeasurableGenes({ quantity, of });
  const gene = genes.find(({ name }) => name === measure.gene) ?? genes[0];
  const options = quantity === "gene" ? listGeneOptions(gene) : [];
  return {
    ...{ name, quantity, of, take, to, gene: gene?.name },
    from: take === "final" ? undefined : from,
    ...(quantity === "deaths" && { cause: measure.cause }),
    ...(isMicrobes && { way: measure.way, biome: measure.biome }),
    option: options.find((option) => option === measure.option) ?? options[0],
    against: TWO_GROUP_TAKES.includes(take)
      ? constrainGroup(measure.against ?? { level: "secondary" }, quantity)
      : undefined,
    threshold: take.startsWith("first") ? (measure.threshold ?? 0) : undefined,
  };
}

/** Selects one of `names`, or undefined for all of them. */
function FilterSelect<Name extends string>(props: {
  label: string;
  names: Name[];
  value?: Name | null;
  onChange: (name?: Name) => void;
}) {
  return (
    <LabelledSelect
      label={props.label}
      value={props.value ?? ""}
      options={[["", "all"], ...props.names.map(toOption)]}
      onChange={(name) => props.onChange((name as Name) || undefined)}
    />
  );
}

export function MeasureEditor({
  measure,
  runTicks,
  onChange,
}: {
  measure: Measure;
  runTicks: number;
  onChange: (measure: Measure) => void;
}) {
  const { quantities, takes, causes, ways, biomes } = useMemo(getMeasureTables, []);
  const { quantity = "population", take = "final", gene, option, against, threshold } = measure;
  const name = getCustomName(measure);
  const updateMeasure = (change: Measure) => onChange(normaliseMeasure({ ...measure, name, ...change }));
  const groupOptions = ALLELE_QUANTITIES.includes(quantity) ? getAnimalGroupOptions() : getAllGroupOptions();
  const takeNames = takes.map(([name]) => name);
  const endLabel = take === "final" ? "At tick" : "To tick";
  const genes = listMeasurableGenes(measure);
  const findDescription = (table: [string, string][], name: string) =>
    table.find(([rowName]) => rowName === name)?.[1].replaceAll("`", "");
  return (
    <>
      <LabelledSelect
        label="Measure"
        value={quantity}
        options={quantities.map(([name]) => toOption(name))}
        onChange={(quantity) => updateMeasure({ quantity: quantity as Quantity })}
      />
      {quantity !== "microbes" && (
        <GroupSelect
          label="Of"
          options={groupOptions}
          value={normaliseGroup(measure.of)}
          onChange={(of) => updateMeasure({ of: of ?? undefined })}
        />
      )}
      {quantity === "deaths" && (
        <FilterSelect
          label="Cause"
          names={causes}
          value={measure.cause}
          onChange={(cause) => updateMeasure({ cause })}
        />
      )}
      {quantity === "microbes" && (
        <>
          <FilterSelect
            label="Way of life"
            names={ways}
            value={measure.way}
            onChange={(way) => updateMeasure({ way })}
          />
          <FilterSelect
            label="Biome"
            names={biomes}
            value={measure.biome}
            onChange={(biome) => updateMeasure({ biome })}
          />
        </>
      )}
      {gene && (
        <LabelledSelect
          label="Gene"
          value={gene}
          options={genes.map(({ name, label }) => [name, label])}
          onChange={(gene) => updateMeasure({ gene })}
        />
      )}
      {option && (
        <LabelledSelect
          label="Option"
          value={option}
          options={listGeneOptions(genes.find(({ name }) => name === gene)).map(toOption)}
          onChange={(option) => updateMeasure({ option })}
        />
      )}
      <LabelledSelect
        label="Take"
        value={take}
        options={takeNames
          .filter((name) => quantity !== "microbes" || !TWO_GROUP_TAKES.includes(name))
          .map(toOption)}
        onChange={(take) => updateMeasure({ take: take as Take })}
      />
      {against && (
        <GroupSelect
          label="Against"
          options={groupOptions}
          value={normaliseGroup(against)}
          onChange={(against) => updateMeasure({ against: against ?? undefined })}
        />
      )}
      {threshold != null && (
        <span class="field">
          Threshold{" "}
          <NumberField
            isLive
            label="Threshold"
            value={threshold}
            min={-1e9}
            max={1e9}
            whole={false}
            onCommit={(threshold) => updateMeasure({ threshold })}
          />
        </span>
      )}
      {take !== "final" && (
        <span class="field">
          From tick{" "}
          <NumberField
            isLive
            label="From tick"
            value={measure.from ?? 0}
            min={0}
            max={inputLimits.value.maxTick}
            whole
            onCommit={(from) => updateMeasure({ from })}
          />
        </span>
      )}
      <span class="field">
        {endLabel}{" "}
        <NumberField
          isLive
          label={endLabel}
          value={measure.to ?? runTicks}
          min={0}
          max={runTicks}
          whole
          // The last tick is left unset, so that it follows the length of the run.
          onCommit={(to) => updateMeasure({ to: to === runTicks ? undefined : to })}
        />
      </span>
      <label class="field">
        Name
        <input
          type="text"
          maxLength={inputLimits.value.maxNameChars}
          value={name}
          placeholder={getDefaultMeasureName(measure)}
          onInput={(event) => updateMeasure({ name: event.currentTarget.value })}
        />
      </label>
      <p class="note">
        {findDescription(quantities, quantity)}. {findDescription(takes, take)}.
      </p>
    </>
  );
}
