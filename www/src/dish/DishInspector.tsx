// The dish's inspector: a tile's chemicals, and the receptors and actions of the cell on it.
import type { CellReport, CellTarget, DishReport, ReceptorFiring } from "orgot";
import { focusTab } from "../controls/Tabs.tsx";
import { FactList, InspectorHeading } from "../inspector/components.tsx";
import { showErrorUnlessCancelled } from "../notices.ts";
import { callSimulation } from "../simulation/registry.ts";
import { downloadJson } from "../util/download.ts";
import { formatNumber } from "../util/format.ts";
import { dishReport, dishRoster, formatReceptorTerm, startDishGenesDraft } from "./state.ts";

function GeneButtons({ target, labelSuffix }: { target: CellTarget; labelSuffix: string }) {
  const fetchGenes = () => callSimulation("dish", (api) => api.getCellGenes(target));
  const editGenes = () =>
    fetchGenes().then((genes) => {
      startDishGenesDraft(genes);
      focusTab("Genes");
    }, showErrorUnlessCancelled);
  const downloadGenes = () =>
    fetchGenes().then((genes) => downloadJson(`${genes.name} genes`, genes), showErrorUnlessCancelled);
  return (
    <div class="row">
      <button
        type="button"
        class="primary small"
        aria-label={`Edit genes ${labelSuffix}`}
        onClick={editGenes}
      >
        Edit genes
      </button>
      <button
        type="button"
        class="small"
        aria-label={`Download genes ${labelSuffix}`}
        onClick={downloadGenes}
      >
        Download genes
      </button>
    </div>
  );
}

function StrainOverview() {
  const strains = dishRoster.value?.strains.filter(({ cells }) => cells > 0) ?? [];
  return (
    <>
      <h2>Under the microscope</h2>
      <p class="note lead">
        Each cell pumps chemicals in, pays its upkeep and divides, as its 32 receptors tell it to. Nobody
        designed the wild ones: they began at random, and the rest is evolution. Pick a cell to see what it
        senses, or zoom in on its pumps and valves.
      </p>
      {strains.map(({ name, cells }) => (
        <div key={name} class="strain">
          <h3>
            {name} · {formatNumber(cells)} cells
          </h3>
          <GeneButtons target={{ strain: name }} labelSuffix={`of a typical ${name}`} />
        </div>
      ))}
      {strains.length === 0 && <p>No cell is alive. Paint some with the Cells tool, or make a new dish.</p>}
    </>
  );
}

function FiredReceptor({ receptor, sensor, is_below, threshold, action, weight, outcome }: ReceptorFiring) {
  const isUnconditional = !is_below && (sensor === "constant" || threshold === 0);
  return (
    <li class={outcome}>
      <span class="note">{receptor}</span>
      <span>
        {isUnconditional ? "always" : `${formatReceptorTerm(sensor)} ${is_below ? "<" : "≥"} ${threshold}`} →{" "}
        {weight > 0 ? `+${weight}` : `−${-weight}`} {formatReceptorTerm(action)}
      </span>
      <span class="note">{outcome}</span>
    </li>
  );
}

function ChemicalTable({ chemicals, cell }: DishReport) {
  const renderRow = (label: string, amounts: number[]) => (
    <tr>
      <th scope="row">{label}</th>
      {amounts.map((amount) => (
        <td>{amount}</td>
      ))}
    </tr>
  );
  return (
    <table class="chemicals">
      <thead>
        <tr>
          <th scope="col">Units</th>
          {chemicals.map(({ name, colour }) => (
            <th key={name} scope="col" style={{ borderColor: colour }}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {cell &&
          renderRow(
            "Cell",
            chemicals.map(({ in_cell }) => in_cell),
          )}
        {renderRow(
          "Tile",
          chemicals.map(({ on_tile }) => on_tile),
        )}
      </tbody>
    </table>
  );
}

function ReceptorTrace({ age, fired, latched }: CellReport) {
  return (
    <>
      <h3>Receptors that fired last turn</h3>
      <ul class="fired">
        {fired.map((firing) => (
          <FiredReceptor key={firing.receptor} {...firing} />
        ))}
      </ul>
      {fired.length === 0 && (
        <p class="note">{age === 0 ? "It is newborn, and has yet to sense." : "None did."}</p>
      )}
      <h3>Actions that are on</h3>
      <p>{latched.map(formatReceptorTerm).join(", ") || "None."}</p>
      <p class="note">An action stays on until its weights add up to less than 0.</p>
    </>
  );
}

export function DishInspector() {
  const report = dishReport.value;
  if (!report) return <StrainOverview />;
  const { cell, position, is_wall, springs } = report;
  return (
    <>
      <InspectorHeading picture={cell?.picture} title={cell?.strain ?? (is_wall ? "A wall" : "Open medium")}>
        {cell && `Lives on ${cell.diet[0]}, with ${cell.diet[1]} and ${cell.diet[2]} · `}tile{" "}
        <span id="tile">{position.join(", ")}</span>
      </InspectorHeading>
      {cell && <GeneButtons target={{ cell: position }} labelSuffix="of this cell" />}
      {!is_wall && <ChemicalTable {...report} />}
      <FactList
        facts={[
          ...(cell?.facts ?? []),
          ...(springs.length > 0 ? [["Spring", springs.join("; ")] as [string, string]] : []),
        ]}
      />
      {cell && <ReceptorTrace {...cell} />}
    </>
  );
}
