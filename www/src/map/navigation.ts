// Moves the camera to a tile or an event, from any scene.
import { type EventLogEntry, MapView, type Position } from "orgot";
import { focusOnNextFrame } from "../controls/focus.ts";
import { isFollowingSelection, selectSpecies, selectSubject } from "../planet/selection.ts";
import { speciesByName } from "../planet/state.ts";
import { activeScene } from "../scenes.ts";
import { centreCameraOn, zoomInToSprites } from "./camera.ts";
import { cursorTiles } from "./renderLoop.ts";

export function showTileOnMap(tile: Position) {
  activeScene.value = "Planet";
  isFollowingSelection.value = false;
  zoomInToSprites();
  centreCameraOn(MapView.getTileCentre(...tile));
  cursorTiles.value = [tile];
  focusOnNextFrame("#map");
}

export function showEventOnMap({ species, place: tile }: EventLogEntry) {
  if (species && speciesByName.value.has(species)) selectSpecies(species);
  else if (tile) selectSubject({ tile });
  if (tile) showTileOnMap(tile);
}
