// The sky inside a host's own WebGPU frame: the twin of include/welkin/gpu.hpp.

import { core } from "./core.ts";
import { InputError } from "./errors.ts";
import { Executor, SharedSky } from "./executor.ts";
import type { Scene } from "./generated/scene.ts";
import { assetsLoaded } from "./host.ts";
import { LightMeter } from "./light.ts";
import { coreScene, textOf } from "./scenes.ts";
import type { GpuOptions, GpuScreen, GpuTarget, Light } from "./types.ts";

/** What all views on one device share: the shaders, and the tables of the air. */
export class GpuSky {
  /** @internal */
  readonly shared: SharedSky;
  #light: LightMeter | undefined;

  /** The device needs no optional feature and no raised limit. */
  constructor(device: GPUDevice, options: GpuOptions = {}) {
    if (!device?.queue) throw new InputError("device must be a GPUDevice");
    this.shared = new SharedSky(device, options);
  }

  /** The light at the scene's place. It has tables of its own, and submits its own work. */
  light(scene: Scene): Promise<Light> {
    this.#light ??= new LightMeter(this.shared.pipelines.device);
    return this.#light.read(scene);
  }

  /** Makes every view rebuild its tables. Call it after dropping an encoder, or for a cut to new air. */
  invalidate(): void {
    this.shared.planner.invalidate();
    ++this.shared.invalidations;
  }

  /** Frees its GPU memory now, and not when it is collected. */
  destroy(): void {
    this.shared.destroy();
    this.#light?.destroy();
  }
}

/** The tables of one camera. */
export class GpuView {
  readonly #executor: Executor;

  constructor(sky: GpuSky) {
    this.#executor = new Executor(sky.shared);
  }

  /** Loads the pictures and compiles the shaders that `record` would need now, so that it is whole and quick. */
  async prepare(scene: Scene, target: GpuTarget): Promise<void> {
    const text = textOf(scene);
    const plan = () => core().planView(this.#executor.planner, coreScene(text), target);
    let commands = plan();
    while (await assetsLoaded()) commands = plan();
    await this.#executor.sky.pipelines.compile(commands, target.output);
  }

  /**
   * Records the sky and the haze. It never submits, waits or reads back. Submit encoders in the order of
   * recording, and before this view records again. If it throws, it has recorded nothing.
   */
  record(encoder: GPUCommandEncoder, scene: Scene, target: GpuTarget): void {
    const commands = core().planView(this.#executor.planner, coreScene(textOf(scene)), target);
    this.#executor.record(encoder, commands, target);
  }

  /** Frees its GPU memory now, and not when it is collected. */
  destroy(): void {
    this.#executor.destroy();
  }
}

/** Tone mapping, as a render pass. It meters nothing and adds no glare. */
export class GpuDisplay {
  readonly #executor: Executor;

  constructor(sky: GpuSky) {
    this.#executor = new Executor(sky.shared);
  }

  /** Follows the scene's display and exposure compensation, under the rules of `GpuView.record`. */
  record(encoder: GPUCommandEncoder, scene: Scene, target: GpuScreen): void {
    const commands = core().planScreen(this.#executor.planner, coreScene(textOf(scene)), target, undefined);
    this.#executor.record(encoder, commands, { output: target.output, color: target.input });
  }
}
