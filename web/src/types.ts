// The values that go in and out. Their fields are named as in C++.

import type { Channel } from "./generated/scene.ts";

/** Unless its name says ECEF, a vector is in the local frame: +X east, +Y up, -Z north. */
export type Vec3 = [x: number, y: number, z: number];

/** Linear Rec. 709. */
export type Rgb = [r: number, g: number, b: number];

/** An instant. Text needs `Z` or an offset. */
export type Time = Date | string;

/** Geodetic coordinates on WGS84. */
export interface Place {
  /** North is positive. */
  latitude_deg: number;
  /** East is positive. */
  longitude_deg: number;
  /** Above the ellipsoid. Default: 2. */
  height_m?: number;
}

export interface Bearing {
  /** Clockwise from north. */
  azimuth_deg: number;
  /** Above the level. */
  elevation_deg: number;
}

/** A distant source as an engine's directional light. */
export interface Beam {
  bearing: Bearing;
  /** The unit vector towards the source. */
  direction: Vec3;
  /** Its luminance is 1, so that `color · illuminance_lx` is the light. */
  color: Rgb;
  /** On a surface that faces the beam, after the air. */
  illuminance_lx: number;
}

/** All the light at the observer. For the gradient sky the values are unitless. */
export interface Light {
  sun: Beam;
  moon: Beam;
  /** The stronger beam: the one to cast shadows. */
  key_light: "sun" | "moon";
  /** On level ground, from the sky alone. */
  sky_illuminance_lx: number;
  /** On level ground, from everything. */
  horizontal_illuminance_lx: number;
  /** The radiance of sky and ground in cd/m², in the order 1, y, z, x, xy, yz, 3z² - 1, xz, x² - y². */
  harmonics: Rgb[];
}

/** The axes of a host's world. All are right-handed and in metres; the first two start at the scene's place. */
export type WorldFrame = "y_up" | "z_up" | "ecef";

/** A host's camera. It looks along -Z, and its matrices are 16 numbers, column by column. */
export interface HostCamera {
  /** A rotation and a translation. Default: none. */
  world_from_view?: ArrayLike<number>;
  /** Perspective or orthographic, to depths from 0 to 1. */
  clip_from_view: ArrayLike<number>;
  /** Default: "y_up". */
  world?: WorldFrame;
  /** What the depth buffer holds. Default: "projected", which is what `clip_from_view` gives. */
  depth?: "projected" | "logarithmic" | "linear";
  /** For the other two encodings. */
  far_m?: number;
}

/** What a frame may owe to earlier ones. */
export interface GpuOptions {
  /** Default: true. Off: each frame is a converged still, which costs many times as much under clouds. */
  real_time?: boolean;
  /** At 0, the default, new air is solved at once. Otherwise a frame runs at most so many of its passes. */
  air_passes?: number;
}

/** What a frame reads and writes. The textures are two-dimensional and of one size, with 1 or 4 samples. */
export interface GpuTarget {
  /** rgba16float or rgba32float with STORAGE_BINDING, or a RENDER_ATTACHMENT of at most 16 bits a channel. */
  output: GPUTexture;
  /** Radiance in cd/m² is multiplied by this, as `color` must already be. Default: 1. */
  pre_exposure?: number;
  /** Default: the scene's camera, at the size of `output`. */
  camera?: HostCamera;
  /** The host's lit surfaces, which get the haze in front of them. It needs `depth` and `camera`. */
  color?: GPUTexture;
  /** A depth format, or r32float. The sky shows where it is the far plane's. */
  depth?: GPUTexture;
  /** In place of the picture. */
  channel?: Channel | undefined;
}

/** What tone mapping reads and writes. The textures are of one size, and have one sample. */
export interface GpuScreen {
  /** A RENDER_ATTACHMENT, such as a canvas's texture. It gets sRGB codes. */
  output: GPUTexture;
  /** Linear light. */
  input: GPUTexture;
  /** What `input` was drawn with. It is also the exposure, unless the scene has a `display.ev100`. */
  pre_exposure?: number;
  /** The one that `input` holds, to be made readable. */
  channel?: Channel | undefined;
}

export interface ProbeOptions {
  /** Of the sharpest level: a power of two from 16 to 1024. Default: 256. */
  side?: number;
  /** Level i has the perceptual roughness i / (levels - 1). Default: 6. */
  levels?: number;
  /** Shows the disks of sun and moon. Default: false. */
  disks?: boolean;
  /** A refresh is spread over so many calls, and then fades in over as many. Default: 8. */
  frames?: number;
  /** It starts once the sun, the moon, the clouds or the horizon have moved by this much. Default: 0.25. */
  change_deg?: number;
  /** Above 0, it starts after so many calls instead. */
  interval_frames?: number;
}

/** Where a probe stands in a host's world. Its cubes, harmonics and light have that world's axes. */
export interface ProbePlace {
  position_m?: Readonly<Vec3>;
  world?: WorldFrame;
}

export interface AdaptationOptions {
  /** The time in which the gap to a brighter scene shrinks by a factor of e. Default: 0.4. */
  to_light_s?: number;
  /** Likewise for a darker one. Default: 1.5. */
  to_dark_s?: number;
  /** May be infinite. Default: 8. */
  top_speed_ev_per_s?: number;
}

/** Apparent, topocentric and airless. */
export interface Position {
  bearing: Bearing;
  direction: Vec3;
  /** From the Earth's centre: the same for every place. */
  direction_ecef: Vec3;
}

export interface SunPosition extends Position {
  distance_au: number;
}

export interface MoonPosition extends Position {
  distance_km: number;
  /** 0 is new, and 1 full. */
  lit_fraction: number;
}

/** When a body passes an elevation on its way up and on its way down. `down` may come first. */
export interface Crossings {
  up?: Date;
  down?: Date;
}

export interface DayEvents {
  daylight: "crosses" | "polar_day" | "polar_night";
  /** Sunrise and sunset. */
  sun: Crossings;
  /** Dawn and dusk, with the sun at -6°. */
  civil: Crossings;
  /** At -12°. */
  nautical: Crossings;
  /** At -18°. */
  astronomical: Crossings;
  moon: Crossings;
}

/** The local frame's axes in ECEF. */
export interface LocalAxes {
  east: Vec3;
  up: Vec3;
  south: Vec3;
}
