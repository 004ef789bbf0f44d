// The sun, the moon and the Earth's frames. They need no GPU, and throw InputError.

import { core } from "./core.ts";
import type { DayEvents, LocalAxes, MoonPosition, Place, SunPosition, Time, Vec3 } from "./types.ts";

export function sunPosition(place: Place, time: Time): SunPosition {
  return core().sunPosition(place, time);
}

export function moonPosition(place: Place, time: Time): MoonPosition {
  return core().moonPosition(place, time);
}

/** What a sundial shows, as a fraction of the day: 0.5 with the sun on the meridian. */
export function apparentSolarTime(place: Place, time: Time): number {
  return core().apparentSolarTime(place, time);
}

/** Of a date such as "2026-06-21", on the clocks of an IANA zone or else from mean midnight at the place. */
export function dayEvents(place: Place, date: string, zone?: string): DayEvents {
  return core().dayEvents(place, date, zone);
}

/** Reads ISO 8601 with `Z` or an offset or, given an IANA zone, a local time. */
export function parseTime(text: string, zone?: string): Date {
  return core().parseTime(text, zone);
}

/** Earth-centred, Earth-fixed metres: +X through latitude and longitude 0, +Z through the north pole. */
export function ecefOf(place: Place): Vec3 {
  return core().ecefOf(place);
}

export function placeOf(ecef_m: Readonly<Vec3>): Required<Place> {
  return core().placeOf(ecef_m);
}

export function localAxes(place: Place): LocalAxes {
  return core().localAxes(place);
}

/** From ECEF to the local frame that has its origin at `origin`. */
export function localPointOf(ecef_m: Readonly<Vec3>, origin: Place): Vec3 {
  return core().localPointOf(ecef_m, origin);
}

export function ecefPointOf(local_m: Readonly<Vec3>, origin: Place): Vec3 {
  return core().ecefPointOf(local_m, origin);
}

/** It keeps its length. */
export function localDirectionOf(ecef: Readonly<Vec3>, origin: Place): Vec3 {
  return core().localDirectionOf(ecef, origin);
}

export function ecefDirectionOf(local: Readonly<Vec3>, origin: Place): Vec3 {
  return core().ecefDirectionOf(local, origin);
}
