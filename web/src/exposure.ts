import { type Adaptation, core } from "./core.ts";
import type { AdaptationOptions } from "./types.ts";

/** What radiance in cd/m² is multiplied by at this EV100: a `pre_exposure`. */
export function exposureOf(ev100: number): number {
  return core().exposureOf(ev100);
}

/** About what a meter finds for a clear sky seen from the ground. */
export function estimateEv100(
  sun_elevation_deg: number,
  moon_elevation_deg = -90,
  moon_lit_fraction = 0,
): number {
  return core().estimateEv100(sun_elevation_deg, moon_elevation_deg, moon_lit_fraction);
}

/** Lets an exposure follow its target as an eye does. */
export class ExposureAdaptation {
  readonly #adaptation: Adaptation;

  constructor(options: AdaptationOptions = {}) {
    this.#adaptation = core().makeAdaptation(options);
  }

  /** The EV100 for this frame. The first call, and the first after `reset`, jumps to the target. */
  update(target_ev100: number, elapsed_s: number): number {
    return core().adapt(this.#adaptation, target_ev100, elapsed_s);
  }

  /** For a cut. */
  reset(): void {
    this.#adaptation.reset();
  }
}
