// Trades pixels and quality for frame rate.

import type { Quality } from "./view.ts";

/** Each level has 1/√2 of the last one's pixels. */
const LOWEST_LEVEL = 12;
/** A picture at rest may take eight times as long. */
const RESTING_LEVELS = 6;
/** Past the 33 ms at which a battery saver holds a page, which no lower level would cure. */
const SLOW_MS = 37;
const QUICK_MS = 20;
const AIM_MS = 25;
/** The median of so many frames passes over one that compiled a shader or solved the air. */
const JUDGED_FRAMES = 3;

export class Governor {
  #level = 1;
  #times: number[] = [];
  #quickFrames = 0;
  /** So many quick frames earn a level. It grows when one is lost again, so that the picture does not pump. */
  #patience = 60;
  #raised = false;

  /** It is the same at rest, since a new quality has to solve the air anew. */
  get quality(): Quality {
    return this.#level < 3 ? "high" : this.#level < 6 ? "medium" : "low";
  }

  /** Of the picture's sides. */
  scale(moving: boolean): number {
    return 2 ** (-(moving ? this.#level : Math.max(this.#level - RESTING_LEVELS, 0)) / 4);
  }

  /** Takes the time from one frame to the next. */
  note(ms: number, moving: boolean): void {
    this.#times.push(ms * (this.scale(true) / this.scale(moving)) ** 2);
    if (this.#times.length < JUDGED_FRAMES) return;
    const median = this.#times.sort((a, b) => a - b)[(JUDGED_FRAMES - 1) / 2] ?? 0;
    this.#times = [];
    if (median > SLOW_MS) {
      this.#level = Math.min(this.#level + Math.round(2 * Math.log2(median / AIM_MS)), LOWEST_LEVEL);
      if (this.#raised) this.#patience *= 2;
      this.#raised = false;
      this.#quickFrames = 0;
    } else if (moving) {
      this.#quickFrames = median < QUICK_MS ? this.#quickFrames + JUDGED_FRAMES : 0;
      if (this.#quickFrames < this.#patience || this.#level === 0) return;
      --this.#level;
      this.#raised = true;
      this.#quickFrames = 0;
    }
  }
}
