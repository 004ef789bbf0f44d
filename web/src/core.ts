// The WebAssembly module: what web/core offers, and its loading.

import type { Binding, Commands, Pass, PassId, Resource } from "./commands.ts";
import { InputError } from "./errors.ts";
import createModule from "./generated/welkin.js";
import { fetchBytes, makeHost } from "./host.ts";
import type * as values from "./types.ts";

/** An object in the module's memory. It is freed by `delete`, or else when it is collected. */
interface Handle<Kind> {
  readonly kind?: Kind;
  delete(): void;
}

export type CoreScene = Handle<"scene">;
export type CoreProbe = Handle<"probe">;

export interface Planner extends Handle<"planner"> {
  commit(): void;
  invalidate(): void;
}

export interface Adaptation extends Handle<"adaptation"> {
  reset(): void;
}

export interface ProbeCube {
  side: number;
  offset: number;
  bytesPerRow: number;
}

export interface ProbeLayout {
  panorama: { width: number; height: number };
  levels: ProbeCube[];
  lambert: ProbeCube;
  cubes: Resource;
  harmonics: Resource;
}

type Conversion = (vector: Readonly<values.Vec3>, origin: values.Place) => values.Vec3;

export interface Core {
  giveAsset(name: string, bytes: Uint8Array): void;
  makeClouds(seed: number): unknown;
  giveClouds(seed: number, made: unknown): void;
  giveImage(name: string, image: ImageData): void;
  forgetImage(name: string): void;
  readScene(tables: unknown): CoreScene;
  describePass(pass: PassId): Pass;
  describeMaterials(): Binding[];

  makeSky(options: values.GpuOptions): Planner;
  makeView(sky: Planner): Planner;
  planView(view: Planner, scene: CoreScene, target: values.GpuTarget): Commands;
  planScreen(view: Planner, scene: CoreScene, target: values.GpuScreen, ev100: number | undefined): Commands;
  planMaterials(
    sky: Planner,
    haze: Planner,
    scene: CoreScene,
    camera: values.HostCamera,
    pre_exposure: number,
  ): { sky: Commands; haze?: Commands };
  planLight(
    view: Planner,
    scene: CoreScene,
  ): { commands: Commands; resource: Resource; bytes: number } | undefined;
  finishLight(view: Planner, scene: CoreScene, rgb: Float32Array): values.Light;
  needsOf(view: Planner, scene: CoreScene): { meter: boolean; history: boolean };
  meter(view: Planner, scene: CoreScene, rgb: Float32Array, width: number): number;

  makeProbe(options: values.ProbeOptions): CoreProbe;
  describeProbe(probe: CoreProbe): ProbeLayout;
  planProbe(
    probe: CoreProbe,
    view: Planner,
    scene: CoreScene,
    place: values.ProbePlace,
    pre_exposure: number,
  ): { commands: Commands; shows: boolean };
  cutProbe(probe: CoreProbe): void;
  probeLight(probe: CoreProbe): values.Beam;

  sunPosition(place: values.Place, time: values.Time): values.SunPosition;
  moonPosition(place: values.Place, time: values.Time): values.MoonPosition;
  apparentSolarTime(place: values.Place, time: values.Time): number;
  dayEvents(place: values.Place, date: string, zone: string | undefined): values.DayEvents;
  parseTime(text: string, zone: string | undefined): Date;
  ecefOf(place: values.Place): values.Vec3;
  placeOf(ecef_m: Readonly<values.Vec3>): Required<values.Place>;
  localAxes(place: values.Place): values.LocalAxes;
  localPointOf: Conversion;
  ecefPointOf: Conversion;
  localDirectionOf: Conversion;
  ecefDirectionOf: Conversion;

  exposureOf(ev100: number): number;
  estimateEv100(sun_elevation_deg: number, moon_elevation_deg: number, moon_lit_fraction: number): number;
  makeAdaptation(options: values.AdaptationOptions): Adaptation;
  adapt(adaptation: Adaptation, target_ev100: number, elapsed_s: number): number;
}

let loaded: Core | undefined;
let loading: Promise<void> | undefined;

async function load(wasm: BufferSource | undefined): Promise<void> {
  const wasmBinary = wasm ?? (await fetchBytes(new URL("./generated/welkin.wasm", import.meta.url)));
  const module = await createModule({ wasmBinary, host: makeHost(core, wasmBinary) });
  // The module returns its errors.
  loaded = new Proxy({} as Core, {
    get:
      (_, name: string) =>
      (...given: unknown[]) => {
        const result = module[name]?.(...given);
        if (result instanceof Error) throw result;
        return result;
      },
  });
}

/**
 * Loads the WebAssembly, once. Await it before anything but `SkyCanvas.create`.
 *
 * @param wasm The bytes of "welkin/welkin.wasm", where they cannot be fetched from beside this module.
 */
export function init(wasm?: BufferSource): Promise<void> {
  loading ??= load(wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export function core(): Core {
  if (!loaded) throw new InputError("Welkin is not loaded yet; await init() first");
  return loaded;
}
