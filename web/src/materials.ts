import type { Binding } from "./commands.ts";
import { core } from "./core.ts";
import { InputError } from "./errors.ts";
import { Executor, Group } from "./executor.ts";
import type { Scene } from "./generated/scene.ts";
import { wgslOf } from "./pipelines.ts";
import { coreScene, textOf } from "./scenes.ts";
import type { GpuSky } from "./sky.ts";
import type { HostCamera } from "./types.ts";

/** The sky's radiance, the light of sun and sky, and the haze, as WGSL functions under one camera. */
export class GpuMaterials {
  /** The text to add to a shader that gives Welkin this bind group. Its names begin with "welkin_" or "Welkin". */
  static wgsl(group: number): string {
    if (!Number.isInteger(group) || group < 0 || group > 7)
      throw new InputError(`group is ${group}; it must be from 0 to 7`);
    return wgslOf("materials").replaceAll("@group(0)", `@group(${group})`);
  }

  /** For all stages. */
  readonly layout: GPUBindGroupLayout;
  readonly #bindings: Binding[];
  readonly #sky: Executor;
  /** For an orthographic camera. */
  readonly #haze: Executor;
  readonly #group = new Group();

  constructor(sky: GpuSky) {
    this.#sky = new Executor(sky.shared);
    this.#haze = new Executor(sky.shared);
    this.#bindings = core().describeMaterials();
    const stages = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT | GPUShaderStage.COMPUTE;
    this.layout = sky.shared.pipelines.layoutOf("welkin materials", this.#bindings, stages);
  }

  /**
   * Records what the functions need, under the rules of `GpuView.record`, and returns the bind group for the
   * passes that follow. That is good until the next call. Not for the gradient sky.
   */
  record(encoder: GPUCommandEncoder, scene: Scene, camera: HostCamera, pre_exposure = 1): GPUBindGroup {
    const [sky, haze] = [this.#sky, this.#haze];
    const plan = core().planMaterials(
      sky.planner,
      haze.planner,
      coreScene(textOf(scene)),
      camera,
      pre_exposure,
    );
    const find = (binding: Binding) => (plan.haze && binding.of_haze ? haze : sky).bound(binding);
    sky.record(encoder, plan.sky);
    if (plan.haze) haze.record(encoder, plan.haze);
    return this.#group.of(sky.device, this.layout, this.#bindings, find);
  }

  /** Frees its GPU memory now, and not when it is collected. */
  destroy(): void {
    this.#sky.destroy();
    this.#haze.destroy();
  }
}
