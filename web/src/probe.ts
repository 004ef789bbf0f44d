import { type CoreProbe, core, type ProbeCube, type ProbeLayout } from "./core.ts";
import { Executor } from "./executor.ts";
import type { Scene } from "./generated/scene.ts";
import { assetCounts } from "./host.ts";
import { coreScene, textOf } from "./scenes.ts";
import type { GpuSky } from "./sky.ts";
import type { Beam, ProbeOptions, ProbePlace } from "./types.ts";

const FACES = 6;
const HARMONICS_BYTES = 9 * 16;

/** The sky as cube maps that follow a running scene. They hold light times the latest `pre_exposure`. */
export class GpuProbe {
  /** rgba16float, of six layers to view as a cube. Its mip levels are the sky's GGX convolutions. */
  readonly radiance: GPUTexture;
  /** Likewise, what a white, matte surface shows by its normal. */
  readonly lambert: GPUTexture;
  /** An `array<vec4f, 9>`, for a uniform or storage binding. */
  readonly harmonics: GPUBuffer;
  readonly #panorama: GPUTexture;
  readonly #executor: Executor;
  readonly #probe: CoreProbe;
  readonly #layout: ProbeLayout;
  #invalidations = 0;

  constructor(sky: GpuSky, options: ProbeOptions = {}) {
    this.#probe = core().makeProbe(options);
    this.#layout = core().describeProbe(this.#probe);
    this.#executor = new Executor(sky.shared);
    const { device } = this.#executor;
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const common = { label: "welkin probe", format: "rgba16float" } as const;
    const makeCube = (levels: ProbeCube[]) => {
      const side = Math.max(...levels.map((level) => level.side));
      const usage = TEXTURE_BINDING | COPY_SRC | COPY_DST;
      return device.createTexture({
        ...common,
        size: [side, side, FACES],
        mipLevelCount: levels.length,
        usage,
      });
    };
    this.radiance = makeCube(this.#layout.levels);
    this.lambert = makeCube([this.#layout.lambert]);
    this.#panorama = device.createTexture({
      ...common,
      size: this.#layout.panorama,
      usage: TEXTURE_BINDING | STORAGE_BINDING,
    });
    this.harmonics = device.createBuffer({
      label: common.label,
      size: HARMONICS_BYTES,
      usage:
        GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    });
  }

  /** The stronger of sun and moon, in lux, with no exposure. */
  get key_light(): Beam {
    return core().probeLight(this.#probe);
  }

  /**
   * Records one frame's share of the work, or all of it in the first call, under the rules of `GpuView.record`.
   * True if that changes the textures.
   */
  record(encoder: GPUCommandEncoder, scene: Scene, place: ProbePlace = {}, pre_exposure = 1): boolean {
    const executor = this.#executor;
    const invalidations = executor.sky.invalidations + assetCounts.arrived;
    if (invalidations !== this.#invalidations) this.cut();
    this.#invalidations = invalidations;
    const { commands, shows } = core().planProbe(
      this.#probe,
      executor.planner,
      coreScene(textOf(scene)),
      place,
      pre_exposure,
    );
    if (commands.dispatches.length === 0) return false;
    executor.record(encoder, commands, { output: this.#panorama });
    if (shows) this.#copyOut(encoder);
    return shows;
  }

  /** Makes the next refresh whole and at once. */
  cut(): void {
    core().cutProbe(this.#probe);
  }

  /** Frees its GPU memory now. It cannot be used again. */
  destroy(): void {
    this.#executor.destroy();
    for (const object of [this.radiance, this.lambert, this.harmonics, this.#panorama]) object.destroy();
  }

  #copyOut(encoder: GPUCommandEncoder): void {
    const { levels, lambert, cubes, harmonics } = this.#layout;
    const buffer = this.#executor.buffer(cubes);
    const copy = ({ side, offset, bytesPerRow }: ProbeCube, texture: GPUTexture, mipLevel: number) =>
      encoder.copyBufferToTexture(
        { buffer, offset, bytesPerRow, rowsPerImage: side },
        { texture, mipLevel },
        [side, side, FACES],
      );
    for (const [level, cube] of levels.entries()) copy(cube, this.radiance, level);
    copy(lambert, this.lambert, 0);
    encoder.copyBufferToBuffer(this.#executor.buffer(harmonics), 0, this.harmonics, 0, HARMONICS_BYTES);
  }
}
