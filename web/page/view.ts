// All that a visitor has chosen, and the scene that it stands for.

import { type Channel, ecefOf, localPointOf, type Place, type Scene, sunPosition, validate } from "welkin";
import type { Preset } from "./gallery.ts";

export type Pair = readonly [number, number];
export type Quality = NonNullable<Scene["quality"]>;
export type Weather = NonNullable<NonNullable<Scene["weather"]>["preset"]>;

/** Its fields are named like the options of `welkin render`. */
export interface View {
  /** Supplies all that the other fields do not. */
  scene?: Preset | undefined;
  /** Latitude, longitude and height. */
  at: readonly [number, number, number];
  time: Date;
  /** A sun that is placed by hand, by its azimuth and elevation or on a stylised day. */
  sun?: Pair | undefined;
  day?: number | undefined;
  look: Pair;
  /** Across the picture's shorter side. */
  fov: number;
  weather?: Weather | undefined;
  cover?: number | undefined;
  visibility?: number | undefined;
  /** Exposure compensation. */
  ev: number;
  channel?: Channel | undefined;
  sky?: Scene["sky"];
  tonemap?: NonNullable<Scene["display"]>["tonemap"];
  /** Either of these takes the place of what the frame rate allows. */
  quality?: Quality | undefined;
  size?: Pair | undefined;
  /** Every frame is converged. */
  still?: boolean | undefined;
}

export const RADIANS = Math.PI / 180;
const EYE_HEIGHT_M = 2;
const ORBIT_HEIGHT_M = 20e6;
const LOWEST_ORBIT_M = 100e3;

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
export const wrapDegrees = (angle: number, low = 0) => ((((angle - low) % 360) + 360) % 360) + low;

export function placeOf({ at: [latitude_deg, longitude_deg, height_m] }: View): Required<Place> {
  return { latitude_deg, longitude_deg, height_m };
}

export const groundOf = (view: View) => view.scene?.scene.planet?.ground_m ?? 0;
export const isInOrbit = (view: View) => view.at[2] > LOWEST_ORBIT_M;

function lookOf({ camera }: Scene, from: Place): Pair {
  const { latitude_deg, longitude_deg, height_m = 0 } = camera?.look_at ?? {};
  if (latitude_deg === undefined || longitude_deg === undefined)
    return [camera?.azimuth_deg ?? 0, camera?.elevation_deg ?? 0];
  const [east, up, south] = localPointOf(ecefOf({ latitude_deg, longitude_deg, height_m }), from);
  return [wrapDegrees(Math.atan2(east, -south) / RADIANS), Math.atan2(up, Math.hypot(east, south)) / RADIANS];
}

/** Without a preset, it is the library's default scene. */
export function viewOf(preset?: Preset): View {
  const scene = preset?.scene ?? {};
  const { latitude_deg = 38.43, longitude_deg = -96.56, height_m = EYE_HEIGHT_M } = scene.place ?? {};
  return {
    scene: preset,
    at: [latitude_deg, longitude_deg, height_m],
    time: new Date(scene.time ?? "2026-06-21T15:00Z"),
    sun: scene.sun && [scene.sun.azimuth_deg ?? 0, scene.sun.elevation_deg ?? 0],
    look: lookOf(scene, { latitude_deg, longitude_deg, height_m }),
    fov: scene.camera?.fov_deg ?? 60,
    ev: scene.style?.exposure_compensation_ev ?? 0,
  };
}

/** The camera's vertical field of view, in a picture of this shape. */
export function verticalFov(view: View, [width, height]: Pair): number {
  const widened = (2 * Math.atan(Math.tan((view.fov * RADIANS) / 2) * (height / width))) / RADIANS;
  return height > width ? Math.max(view.fov, Math.min(widened, 100)) : view.fov;
}

export function sceneOf(view: View, size: Pair, quality: Quality): Scene {
  const base = view.scene?.scene ?? {};
  const weather = view.weather ? { preset: view.weather } : base.weather;
  const { latitude_deg = 0, longitude_deg = 0 } = base.place ?? {};
  const sun = view.sun && { azimuth_deg: view.sun[0], elevation_deg: view.sun[1] };
  return {
    ...base,
    place: placeOf(view),
    time: view.time,
    sun: view.day === undefined ? sun : { day: view.day },
    sky: view.sky,
    quality,
    camera: {
      size,
      azimuth_deg: view.look[0],
      elevation_deg: view.look[1],
      roll_deg: view.at[2] === base.place?.height_m ? base.camera?.roll_deg : undefined,
      fov_deg: verticalFov(view, size),
    },
    weather: { ...weather, cover: view.cover, visibility_km: view.visibility ?? weather?.visibility_km },
    // The weather stays where it is while the globe turns.
    clouds: isInOrbit(view) ? { centre: { latitude_deg, longitude_deg } } : undefined,
    display: { tonemap: view.tonemap },
    style: { ...base.style, exposure_compensation_ev: view.ev },
  };
}

/** Throws InputError unless it can be drawn. */
export function check(view: View): void {
  validate(sceneOf(view, view.size ?? [1, 1], view.quality ?? "low"));
  sunPosition(placeOf(view), view.time);
}

export function sunOf(view: View): Pair {
  const { azimuth_deg, elevation_deg } = sunPosition(placeOf(view), view.time).bearing;
  return view.sun ?? [azimuth_deg, elevation_deg];
}

export function inOrbit(view: View): Partial<View> {
  return { at: [view.at[0], view.at[1], ORBIT_HEIGHT_M], look: [0, -90], fov: 33 };
}

export function onGround(view: View): Partial<View> {
  return { at: [view.at[0], view.at[1], groundOf(view) + EYE_HEIGHT_M], look: [sunOf(view)[0], 18], fov: 55 };
}
