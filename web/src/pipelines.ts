import type { Binding, Commands, Pass, PassId } from "./commands.ts";
import { core } from "./core.ts";
import { MachineError } from "./errors.ts";
import { modules, parts } from "./generated/shaders.ts";

/** The value at a key, which is made at the first call. */
export function kept<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export function wgslOf(module: string): string {
  return (modules[module] ?? []).map((part) => parts[part]).join("\n");
}

export interface LaidOutPass extends Pass {
  layout: GPUBindGroupLayout;
}

/** All that a device's skies share: layouts, pipelines and samplers. Each is made when it is first needed. */
export class Pipelines {
  static readonly #ofDevices = new WeakMap<GPUDevice, Pipelines>();

  static of(device: GPUDevice): Pipelines {
    return kept(Pipelines.#ofDevices, device, () => new Pipelines(device));
  }

  readonly device: GPUDevice;
  readonly #passes = new Map<PassId, LaidOutPass>();
  readonly #modules = new Map<string, GPUShaderModule>();
  readonly #computing = new Map<string, GPUComputePipeline>();
  readonly #drawing = new Map<string, GPURenderPipeline>();
  readonly #samplers = new Map<number, GPUSampler>();
  #loss: string | undefined;

  private constructor(device: GPUDevice) {
    this.device = device;
    device.lost.then((info) => {
      this.#loss = info.message;
    });
  }

  checkDevice(): void {
    if (this.#loss !== undefined) throw new MachineError(`the GPU device was lost: ${this.#loss}`);
  }

  layoutOf(label: string, bindings: Binding[], visibility: number): GPUBindGroupLayout {
    const entries = bindings.map(({ layout }, binding) => ({ ...layout, binding, visibility }));
    return this.device.createBindGroupLayout({ label, entries });
  }

  sampler({ resource, sampler }: Binding): GPUSampler {
    return kept(this.#samplers, resource, () => this.device.createSampler(sampler));
  }

  pass(id: PassId): LaidOutPass {
    return kept(this.#passes, id, () => {
      const pass = core().describePass(id);
      const stage = pass.drawn ? GPUShaderStage.FRAGMENT : GPUShaderStage.COMPUTE;
      return { ...pass, layout: this.layoutOf(pass.module, pass.bindings, stage) };
    });
  }

  computing(pass: LaidOutPass): GPUComputePipeline {
    return kept(this.#computing, computeKey(pass), () =>
      this.device.createComputePipeline(this.#compute(pass)),
    );
  }

  drawing(pass: LaidOutPass, output: GPUTexture): GPURenderPipeline {
    return kept(this.#drawing, drawKey(pass, output), () =>
      this.device.createRenderPipeline(this.#draw(pass, output)),
    );
  }

  /** Makes the pipelines of these commands side by side, and without stalling the browser's drawing. */
  async compile(commands: Commands, output?: GPUTexture): Promise<void> {
    const passes = [...new Set(commands.dispatches.map(({ pass }) => this.pass(pass)))];
    const jobs: Promise<unknown>[] = passes
      .filter((pass) => !this.#computing.has(computeKey(pass)))
      .map(async (pass) =>
        this.#computing.set(
          computeKey(pass),
          await this.device.createComputePipelineAsync(this.#compute(pass)),
        ),
      );
    if (commands.draw !== undefined && output) {
      const pass = this.pass(commands.draw);
      const key = drawKey(pass, output);
      if (!this.#drawing.has(key)) {
        const job = this.device.createRenderPipelineAsync(this.#draw(pass, output));
        jobs.push(job.then((pipeline) => this.#drawing.set(key, pipeline)));
      }
    }
    await Promise.all(jobs).catch((cause: Error) => {
      throw new MachineError(`cannot compile the sky's shaders: ${cause.message}`, { cause });
    });
  }

  #parts({ module: label, layout }: LaidOutPass) {
    const module = kept(this.#modules, label, () =>
      this.device.createShaderModule({ label, code: wgslOf(label) }),
    );
    return { label, module, layout: this.device.createPipelineLayout({ bindGroupLayouts: [layout] }) };
  }

  #compute(pass: LaidOutPass): GPUComputePipelineDescriptor {
    const { label, module, layout } = this.#parts(pass);
    return { label, layout, compute: { module, constants: pass.constants } };
  }

  #draw(pass: LaidOutPass, { format, sampleCount }: GPUTexture): GPURenderPipelineDescriptor {
    const { label, module, layout } = this.#parts(pass);
    const fragment = { module, constants: pass.constants, targets: [{ format }] };
    return { label, layout, vertex: { module }, fragment, multisample: { count: sampleCount } };
  }
}

function computeKey(pass: Pass): string {
  return pass.module + JSON.stringify(pass.constants);
}

function drawKey(pass: Pass, output: GPUTexture): string {
  return `${computeKey(pass)} ${output.format} ${output.sampleCount}`;
}
