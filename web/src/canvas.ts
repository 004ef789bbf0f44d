import { core, init } from "./core.ts";
import { InputError, MachineError } from "./errors.ts";
import { Executor } from "./executor.ts";
import { ExposureAdaptation } from "./exposure.ts";
import type { Channel, Scene } from "./generated/scene.ts";
import { assetCounts, assetsLoaded, cloudsMade } from "./host.ts";
import { meterEv100 } from "./meter.ts";
import { coreScene, textOf } from "./scenes.ts";
import { GpuSky } from "./sky.ts";
import { Turns } from "./turns.ts";
import type { AdaptationOptions, GpuOptions, Light } from "./types.ts";

/** Enough to march each pixel of the clouds at any quality. */
const HISTORY_FRAMES = 16;
const UNSEEN_EV = 0.02;

export interface CanvasOptions extends GpuOptions {
  /** Default: a new one, which `destroy` destroys. */
  device?: GPUDevice;
  /** How the exposure follows the meter in real time. */
  adaptation?: AdaptationOptions;
}

export interface DrawOptions {
  /** In place of the picture. */
  channel?: Channel | undefined;
  /** The exposure jumps to this scene's, and does not adapt to it. */
  cut?: boolean;
}

async function requestDevice(): Promise<GPUDevice> {
  if (!globalThis.navigator?.gpu)
    throw new MachineError("there is no WebGPU here; it needs a recent browser, and HTTPS or localhost");
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter)
    throw new MachineError("WebGPU has no adapter here; the GPU may be switched off or unsupported");
  return adapter.requestDevice().catch((cause: Error) => {
    throw new MachineError(`WebGPU gives no device: ${cause.message}`, { cause });
  });
}

/** A sky on a canvas: drawn, metered and tone-mapped. */
export class SkyCanvas {
  /** Rejects with a MachineError where there is no WebGPU. */
  static async create(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    options: CanvasOptions = {},
  ): Promise<SkyCanvas> {
    const [device] = await Promise.all([options.device ?? requestDevice(), init()]);
    const context = canvas?.getContext?.("webgpu") as GPUCanvasContext | null | undefined;
    if (!context) throw new InputError("canvas must be a canvas that has no other kind of context");
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    return new SkyCanvas(context, device, options);
  }

  /** Its `lost` tells when to make a new SkyCanvas. */
  readonly device: GPUDevice;
  readonly #context: GPUCanvasContext;
  readonly #options: CanvasOptions;
  readonly #live: boolean;
  readonly #sky: GpuSky;
  readonly #view: Executor;
  readonly #display: Executor;
  readonly #adaptation: ExposureAdaptation;
  readonly #turns = new Turns();
  #light: GPUTexture | undefined;
  /** All that `#light` was drawn from, and how many assets had come by then. */
  #key = "";
  #assets = 0;
  #framesToSettle = 0;
  #drawn = 0;
  /** The latest reading, and which of the frames drawn it is of. */
  #metered: { ev100: number; frame: number } | undefined;
  #metering = false;
  #shownAt = 0;
  #inFlight: Promise<unknown>[] = [];

  private constructor(context: GPUCanvasContext, device: GPUDevice, options: CanvasOptions) {
    this.device = device;
    this.#context = context;
    this.#options = options;
    this.#live = options.real_time !== false;
    this.#sky = new GpuSky(device, options);
    this.#view = new Executor(this.#sky.shared);
    this.#display = new Executor(this.#sky.shared);
    this.#adaptation = new ExposureAdaptation(options.adaptation);
  }

  /**
   * Draws a frame, at the scene's `camera.size` if it has one and else at the canvas's own. True once the picture
   * is final: until then, more frames of the same scene refine its clouds, adapt its exposure and take in what
   * is loading. With `real_time: false` the first is final.
   */
  draw(scene: Scene, options: DrawOptions = {}): Promise<boolean> {
    const text = textOf(scene);
    const size = scene?.camera?.size;
    return this.#turns.take(() => this.#draw(text, size, options));
  }

  /** As `GpuSky.light`. */
  light(scene: Scene): Promise<Light> {
    return this.#sky.light(scene);
  }

  destroy(): void {
    this.#context.unconfigure();
    for (const owned of [this.#light, this.#view, this.#display, this.#sky]) owned?.destroy();
    if (!this.#options.device) this.device.destroy();
  }

  async #draw(
    text: string,
    size: readonly [number, number] | undefined,
    options: DrawOptions,
  ): Promise<boolean> {
    const needs = core().needsOf(this.#view.planner, coreScene(text));
    // The GPU is given two frames at most, so a slow one does not fall behind.
    if (this.#inFlight.length > 1) await this.#inFlight.shift();
    const { canvas } = this.#context;
    const light = this.#lightOf(size ?? [canvas.width, canvas.height]);
    const key = [text, options.channel, light.width, light.height].join();
    if (key !== this.#key || this.#assets !== assetCounts.arrived)
      this.#framesToSettle = needs.history ? HISTORY_FRAMES : 1;
    if (this.#framesToSettle > 0) {
      this.#key = "";
      await this.#drawLight(text, light, options.channel);
      this.#key = key;
      --this.#framesToSettle;
    }

    if (options.cut || !needs.meter || !this.#live) this.#metered = undefined;
    const target = needs.meter ? await this.#meter(text, light) : undefined;
    const now = performance.now();
    let ev100 = target && this.#adaptation.update(target.ev100, (now - this.#shownAt) / 1000);
    if (target && ev100 !== undefined && Math.abs(ev100 - target.ev100) < UNSEEN_EV) ev100 = target.ev100;
    this.#show(text, light, options.channel, ev100);

    const exposed = !target || (target.frame === this.#drawn && ev100 === target.ev100);
    this.#shownAt = now;
    const whole = assetCounts.awaited === 0 && assetCounts.arrived === this.#assets;
    return !this.#live || (exposed && whole && this.#framesToSettle === 0);
  }

  #lightOf([width, height]: readonly [number, number]): GPUTexture {
    if (this.#light?.width === width && this.#light.height === height) return this.#light;
    const most = this.device.limits.maxTextureDimension2D;
    if (Math.min(width, height) < 1 || Math.max(width, height) > most)
      throw new InputError(
        `the picture is ${width}x${height}; each side must be from 1 to ${most} on this GPU`,
      );
    this.#light?.destroy();
    const usage =
      GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
    // Half floats would need the exposure before the meter has found it.
    this.#light = this.device.createTexture({
      label: "welkin light",
      size: [width, height],
      format: "rgba32float",
      usage,
    });
    return this.#light;
  }

  async #drawLight(text: string, output: GPUTexture, channel: Channel | undefined): Promise<void> {
    const plan = () => {
      this.#assets = assetCounts.arrived;
      return core().planView(this.#view.planner, coreScene(text), { output, channel });
    };
    let commands = plan();
    while (await (this.#live ? cloudsMade() : assetsLoaded())) commands = plan();
    await this.#view.sky.pipelines.compile(commands);
    const encoder = this.device.createCommandEncoder();
    this.#view.record(encoder, commands, { output });
    this.device.queue.submit([encoder.finish()]);
    ++this.#drawn;
  }

  /** It waits only if there is no earlier reading to go by. */
  async #meter(text: string, light: GPUTexture): Promise<{ ev100: number; frame: number }> {
    const frame = this.#drawn;
    if (!this.#metered) {
      this.#adaptation.reset();
      this.#metered = { ev100: await meterEv100(this.#view, text, light, this.#live), frame };
    } else if (this.#metered.frame !== frame && !this.#metering) {
      this.#metering = true;
      meterEv100(this.#view, text, light, true)
        .then((ev100) => {
          if (this.#metered && this.#metered.frame < frame) this.#metered = { ev100, frame };
        })
        // Only a lost device fails it, which the next frame reports.
        .catch(() => {})
        .finally(() => {
          this.#metering = false;
        });
    }
    return this.#metered;
  }

  #show(text: string, input: GPUTexture, channel: Channel | undefined, ev100: number | undefined): void {
    // Resizing clears a canvas, so it waits until there is something to show.
    const { canvas } = this.#context;
    if (canvas.width !== input.width) canvas.width = input.width;
    if (canvas.height !== input.height) canvas.height = input.height;
    const output = this.#context.getCurrentTexture();
    const commands = core().planScreen(
      this.#display.planner,
      coreScene(text),
      { output, input, channel },
      ev100,
    );
    const encoder = this.device.createCommandEncoder();
    this.#display.record(encoder, commands, { output, color: input });
    this.device.queue.submit([encoder.finish()]);
    this.#inFlight.push(this.device.queue.onSubmittedWorkDone().catch(() => {}));
  }
}
