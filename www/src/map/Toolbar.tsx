// The map's tool groups, and the options of the active tool.
import {
  BrickWall,
  CircleDot,
  Flame,
  FlaskConical,
  Mountain,
  MousePointer2,
  Sprout,
  Star,
} from "lucide-preact";
import { SpeciesSelect } from "../controls/SpeciesSelect.tsx";
import { DishBrushOptions } from "../dish/DishControls.tsx";
import { selectedIndividual, selectedSpecies, selectSubject } from "../planet/selection.ts";
import { isDishActive } from "../scenes.ts";
import { carriedIndividual, getSpeciesToAdd } from "./gestures.ts";
import {
  activeTool,
  addedSpecies,
  brushRadius,
  DISH_TOOLS,
  disasterRadius,
  PLANET_TOOLS,
  selectTool,
  type Tool,
} from "./tools.ts";

const GROUP_ICONS = {
  Inspect: MousePointer2,
  Life: Sprout,
  Terrain: Mountain,
  "Ultra-Food": Star,
  Disaster: Flame,
  Cells: CircleDot,
  Chemicals: FlaskConical,
  Walls: BrickWall,
};

function ToolOptions({ groupTools }: { groupTools: Tool[] }) {
  const tool = activeTool.value;
  const [radius, maxRadius] = tool.kind === "disaster" ? [disasterRadius, 40] : [brushRadius, 12];
  const isCloning = tool.kind === "brush" && tool.isClone;
  return (
    <div class="card options">
      {groupTools.length > 1 && (
        <div class="choices" focusgroup="toolbar inline block wrap">
          {groupTools.map((groupTool) => (
            <button
              key={groupTool.label}
              type="button"
              aria-pressed={groupTool === tool}
              onClick={() => selectTool(groupTool)}
            >
              {groupTool.label}
            </button>
          ))}
        </div>
      )}
      <p class="note">{carriedIndividual.value ? "Now pick the tile to put it on." : tool.hint}</p>
      {isCloning && selectedIndividual.value && (
        <button type="button" class="plain" onClick={() => selectSubject(undefined)}>
          Cloning this {selectedSpecies.value}. Pick another
        </button>
      )}
      {tool.kind === "brush" && tool.brush === "add" && !isCloning && (
        <SpeciesSelect
          label="Species to add"
          value={getSpeciesToAdd()}
          onChange={(name) => (addedSpecies.value = name)}
        />
      )}
      {"inDish" in tool && <DishBrushOptions brush={tool.brush} />}
      {("brush" in tool ? tool.brush !== "spring" : tool.kind !== "move") && (
        <label class="inline">
          Size
          <input
            type="range"
            min={0}
            max={maxRadius}
            value={radius.value}
            aria-valuetext={`${radius.value * 2 + 1} tiles across`}
            onInput={(event) => (radius.value = event.currentTarget.valueAsNumber)}
          />
          <span aria-hidden="true">{radius.value * 2 + 1}</span>
        </label>
      )}
    </div>
  );
}

export function Toolbar() {
  const groups = Object.entries(isDishActive.value ? DISH_TOOLS : PLANET_TOOLS) as [
    keyof typeof GROUP_ICONS,
    [Tool, ...Tool[]],
  ][];
  const groupTools = groups.find(([, tools]) => tools.includes(activeTool.value))?.[1] ?? [];
  return (
    <fieldset class="tools" aria-label="Tools">
      <div class="card groups">
        {groups.map(([name, tools]) => {
          const Icon = GROUP_ICONS[name];
          return (
            <button
              key={name}
              type="button"
              aria-pressed={tools === groupTools}
              onClick={() => selectTool(tools[0])}
            >
              <Icon />
              {name}
            </button>
          );
        })}
      </div>
      {activeTool.value.kind !== "inspect" && <ToolOptions groupTools={groupTools} />}
    </fieldset>
  );
}
