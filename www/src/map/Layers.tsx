// The planet's layer controls, and the map legend.
import { buildLegend, geneTable, type Layer, type Legend, type Overlay } from "orgot";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { createViewSignal } from "../controls/viewState.ts";
import { planetOverlay, planetRoster } from "../planet/state.ts";

const LAYERS: [Layer, string][] = [
  ["biomes", "Biomes"],
  ["elevation", "Elevation"],
  ["temperature", "Temperature"],
  ["rain", "Rain"],
  ["light", "Light"],
  ["crowding", "Crowding"],
  ["plants", "Plant cover"],
  ["gene", "A gene"],
];

const isLegendOpen = createViewSignal("planet", false);

function updateOverlay(change: Partial<Overlay>) {
  planetOverlay.value = { ...planetOverlay.value, ...change };
}

/** Shows a layer, with its legend unless it is the plain map. */
export function showLayer(layer: Layer, gene = planetOverlay.peek().gene) {
  planetOverlay.value = { ...planetOverlay.peek(), layer, gene };
  isLegendOpen.value = layer !== "biomes";
}

function SwatchList({ keys }: { keys: [string, string][] }) {
  return (
    <ul class="swatches">
      {keys.map(([colour, label]) => (
        <li key={label}>
          <i style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

export function LegendCard({ legends, children }: { legends: Legend[]; children?: ComponentChildren }) {
  return (
    <section class="card legend" aria-label="Legend">
      {legends.map(({ title, graded, keys }) => (
        <div key={title}>
          <h2>{title}</h2>
          {graded ? <ColourRamp keys={keys} /> : <SwatchList keys={keys} />}
        </div>
      ))}
      {children}
    </section>
  );
}

function ColourRamp({ keys }: { keys: [string, string][] }) {
  return (
    <>
      <div
        class="ramp"
        style={{ background: `linear-gradient(to right, ${keys.map(([colour]) => colour)})` }}
      />
      <div class="stops">
        {keys.map(([colour, label]) => (
          <span key={colour}>{label}</span>
        ))}
      </div>
    </>
  );
}

function buildPlanetLegends(): Legend[] {
  const animals = planetRoster.value.species.filter((entry) => entry.level !== "plant");
  const trailLegend: Legend = {
    title: "Trails, fading with age",
    graded: false,
    keys: animals.map(({ colour, name }) => [colour, name]),
  };
  return [
    buildLegend(planetOverlay.value),
    ...(planetOverlay.value.trails && planetOverlay.value.layer === "biomes" ? [trailLegend] : []),
  ];
}

export function PlanetLayers() {
  const genes = useMemo(() => geneTable("primary"), []);
  const { layer, gene, trails } = planetOverlay.value;
  return (
    <div class="layers">
      <div class="card row">
        <label class="inline">
          Layer
          <select value={layer} onChange={(event) => showLayer(event.currentTarget.value as Layer)}>
            {LAYERS.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {layer === "gene" && (
          <select
            aria-label="Gene to show"
            value={gene}
            onChange={(event) => updateOverlay({ gene: event.currentTarget.value })}
          >
            {genes.map((spec) => (
              <option key={spec.name} value={spec.name}>
                {spec.label}
              </option>
            ))}
          </select>
        )}
        <button type="button" aria-pressed={trails} onClick={() => updateOverlay({ trails: !trails })}>
          Trails
        </button>
        <button
          type="button"
          aria-pressed={isLegendOpen.value}
          onClick={() => (isLegendOpen.value = !isLegendOpen.value)}
        >
          Legend
        </button>
      </div>
      {isLegendOpen.value && <LegendCard legends={buildPlanetLegends()} />}
    </div>
  );
}
