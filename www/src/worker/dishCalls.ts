// The worker calls that only the dish has.
import { transfer } from "comlink";
import type { Camera, CellTarget, DishOverlay, DishQuery, Position } from "orgot";
import type { DishSession } from "./session.ts";

type FrameRequest = {
  camera: Camera;
  overlay: DishOverlay;
  figureQueries: DishQuery[];
  includesPanels: boolean;
  /** The tile to return a report on. */
  tile?: Position;
};

export function createDishCalls(getSession: () => DishSession) {
  return {
    /** Writes the viewport's frame into the recycled `buffer`, and returns it with the data for the panels. */
    getFrame({ camera, overlay, figureQueries, includesPanels, tile }: FrameRequest, buffer: ArrayBuffer) {
      const session = getSession();
      const { simulation: dish } = session;
      session.isChangeReported = false;
      const update = {
        status: dish.status(),
        frame: dish.writeFrame(camera, overlay, buffer),
        panels: includesPanels && {
          roster: dish.roster(),
          legends: dish.buildLegends(overlay),
          report: tile && dish.inspect({ tile }),
        },
        figures: figureQueries.map((query) => dish.encodeChart(query)),
      };
      return transfer(
        update,
        [update.frame, ...update.figures].map((bytes) => bytes.buffer),
      );
    },

    getCellGenes: (target: CellTarget) => getSession().simulation.genome(target),
  };
}

export type DishCalls = ReturnType<typeof createDishCalls>;
