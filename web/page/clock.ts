// The page's clock shows mean solar time, which needs no map of the zones.

import { sunPosition } from "welkin";
import { placeOf, sunOf, type View, wrapDegrees } from "./view.ts";

export const MINUTE_MS = 60_000;
export const DAY_MINUTES = 1440;
const DAY_MS = DAY_MINUTES * MINUTE_MS;

const offsetMs = (view: View) => Math.round(4 * wrapDegrees(view.at[1], -180)) * MINUTE_MS;

/** A Date whose UTC fields are those of the clock. */
export const localOf = (view: View, time: Date) => new Date(time.getTime() + offsetMs(view));

/** The instant so many minutes into the view's day. */
export function timeAt(view: View, minutes: number): Date {
  const midnight = Math.floor(localOf(view, view.time).getTime() / DAY_MS) * DAY_MS;
  return new Date(midnight + minutes * MINUTE_MS - offsetMs(view));
}

export const minutesOf = (view: View, time: Date) => (time.getTime() - timeAt(view, 0).getTime()) / MINUTE_MS;

export const clockText = (view: View, time: Date) => localOf(view, time).toISOString().slice(11, 16);
export const dateText = (view: View) => localOf(view, view.time).toISOString().slice(0, 10);

export const elevationAt = (view: View, minutes: number) =>
  sunPosition(placeOf(view), timeAt(view, minutes)).bearing.elevation_deg;

/** Where the sun is placed by hand: when the real one is as high, on the same side of noon. */
export function shownTime(view: View): Date {
  if (view.day !== undefined) return timeAt(view, view.day * DAY_MINUTES);
  if (!view.sun) return view.time;
  let high = DAY_MINUTES / 2;
  let low = wrapDegrees(view.sun[0]) < 180 ? 0 : DAY_MINUTES - 1;
  while (Math.abs(high - low) > 0.5) {
    const middle = (high + low) / 2;
    if (elevationAt(view, middle) > view.sun[1]) high = middle;
    else low = middle;
  }
  return timeAt(view, high);
}

/** Sets the clock. A sun that was placed by hand gives way to the real one, and the camera turns with it. */
export function atTime(view: View, time: Date): Partial<View> {
  const real = { time, sun: undefined, day: undefined };
  if (!view.sun) return real;
  const turn = sunOf({ ...view, ...real, time: shownTime(view) })[0] - view.sun[0];
  return { ...real, look: [wrapDegrees(view.look[0] + turn), view.look[1]] };
}
