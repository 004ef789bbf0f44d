// Replays plans on the browser's WebGPU, as src/gpu/executor.cpp does on webgpu.h. It knows no pass by name.

import type { Binding, Commands, HostTextures, PassId, ReserveTexture, Resource } from "./commands.ts";
import { core, type Planner } from "./core.ts";
import { MachineError } from "./errors.ts";
import { kept, Pipelines } from "./pipelines.ts";
import type { GpuOptions } from "./types.ts";

type Bound = GPUBuffer | GPUTextureView | GPUSampler;

const views = new WeakMap<GPUTexture, GPUTextureView>();

/** Of its first level and layer, and without any stencil. */
function viewOf(texture: GPUTexture): GPUTextureView {
  const aspect = texture.format.endsWith("-stencil8") ? "depth-only" : "all";
  return kept(views, texture, () =>
    texture.createView({ dimension: texture.dimension, mipLevelCount: 1, arrayLayerCount: 1, aspect }),
  );
}

/** A bind group, which is made anew when what it binds has changed. */
export class Group {
  #bound: Bound[] = [];
  #group: GPUBindGroup | undefined;

  of(device: GPUDevice, layout: GPUBindGroupLayout, bindings: Binding[], find: (binding: Binding) => Bound) {
    const bound = bindings.map(find);
    if (this.#group && bound.every((object, i) => object === this.#bound[i])) return this.#group;
    const entries = bound.map((object, binding) => {
      const size = bindings[binding]?.size;
      return {
        binding,
        resource: object instanceof GPUBuffer ? { buffer: object, ...(size && { size }) } : object,
      };
    });
    this.#bound = bound;
    this.#group = device.createBindGroup({ label: "welkin", layout, entries });
    return this.#group;
  }
}

/** What the views of one sky share. */
export class SharedSky {
  readonly pipelines: Pipelines;
  readonly planner: Planner;
  readonly storage = new Map<Resource, GPUBuffer | GPUTexture>();
  /** Stands in for a texture that the host left out. */
  readonly blank: GPUTexture;
  /** How often the host has dropped what was recorded. */
  invalidations = 0;

  constructor(device: GPUDevice, options: GpuOptions) {
    this.planner = core().makeSky(options);
    this.pipelines = Pipelines.of(device);
    this.blank = device.createTexture({
      size: [1],
      format: "rgba16float",
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });
  }

  destroy(): void {
    this.planner.invalidate();
    for (const object of this.storage.values()) object.destroy();
    this.storage.clear();
  }
}

/** One view's tables, and the planner that knows which of them are current. */
export class Executor {
  readonly sky: SharedSky;
  readonly device: GPUDevice;
  planner: Planner;
  readonly #storage = new Map<Resource, GPUBuffer | GPUTexture>();
  readonly #groups = new Map<PassId, Group>();

  constructor(sky: SharedSky) {
    this.sky = sky;
    this.device = sky.pipelines.device;
    this.planner = core().makeView(sky.planner);
  }

  /**
   * Records the planner's latest commands. A view's own uploads go through the queue, so it can be recorded
   * once for each submit. Shared ones go through the encoder, so views with different air may follow each other.
   */
  record(encoder: GPUCommandEncoder, commands: Commands, textures: HostTextures = {}): void {
    this.sky.pipelines.checkDevice();
    for (const { resource, bytes } of commands.buffers) this.#reserveBuffer(resource, bytes);
    for (const texture of commands.textures) this.#reserveTexture(texture);
    this.#upload(encoder, commands);
    this.#dispatch(encoder, commands, textures);
    if (commands.draw !== undefined && textures.output)
      this.#draw(encoder, commands.draw, textures, textures.output);
    this.planner.commit();
  }

  buffer(resource: Resource): GPUBuffer {
    return this.#stored(resource) as GPUBuffer;
  }

  bound(binding: Binding, textures: HostTextures = {}): Bound {
    if (binding.sampler) return this.sky.pipelines.sampler(binding);
    const object = binding.slot ? (textures[binding.slot] ?? this.sky.blank) : this.#stored(binding.resource);
    return object instanceof GPUTexture ? viewOf(object) : object;
  }

  /** A later frame would make everything anew. */
  destroy(): void {
    for (const object of this.#storage.values()) object.destroy();
    this.#storage.clear();
    this.planner.delete();
    this.planner = core().makeView(this.sky.planner);
  }

  #storageOf(resource: Resource) {
    return resource < 0 ? this.sky.storage : this.#storage;
  }

  #stored(resource: Resource): GPUBuffer | GPUTexture {
    const object = this.#storageOf(resource).get(resource);
    if (!object) throw new MachineError(`no plan has reserved the resource ${resource}`);
    return object;
  }

  #replace(resource: Resource, object: GPUBuffer | GPUTexture): void {
    // A shared one is left to the collector, since another view may have recorded it into this encoder.
    this.#storage.get(resource)?.destroy();
    this.#storageOf(resource).set(resource, object);
  }

  #sizeOf(resource: Resource): number {
    return (this.#storageOf(resource).get(resource) as GPUBuffer | undefined)?.size ?? 0;
  }

  #reserveBuffer(resource: Resource, size: number): void {
    if (this.#sizeOf(resource) === size) return;
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = UNIFORM | STORAGE | COPY_SRC | COPY_DST;
    this.#replace(resource, this.device.createBuffer({ label: "welkin table", size, usage }));
  }

  #reserveTexture({ resource, size, dimension, format, texels }: ReserveTexture): void {
    const [width, height, depth] = size;
    let texture = this.#storageOf(resource).get(resource) as GPUTexture | undefined;
    if (texture?.width !== width || texture.height !== height || texture.depthOrArrayLayers !== depth) {
      const { TEXTURE_BINDING, STORAGE_BINDING, COPY_DST } = GPUTextureUsage;
      const usage = TEXTURE_BINDING | STORAGE_BINDING | COPY_DST;
      texture = this.device.createTexture({ label: "welkin table", size, dimension, format, usage });
      this.#replace(resource, texture);
    }
    if (!texels) return;
    const layout = { bytesPerRow: texels.length / (height * depth), rowsPerImage: height };
    this.device.queue.writeTexture({ texture }, texels, layout, size);
  }

  #upload(encoder: GPUCommandEncoder, { uploads, data }: Commands): void {
    let staging: GPUBuffer | undefined;
    for (const { resource, first, bytes, room } of uploads) {
      const shared = resource < 0;
      if (shared ? this.#sizeOf(resource) < bytes : room > 0) this.#reserveBuffer(resource, room);
      if (shared) {
        staging ??= this.#stage(data);
        encoder.copyBufferToBuffer(staging, first, this.buffer(resource), 0, bytes);
      } else {
        this.device.queue.writeBuffer(this.buffer(resource), 0, data, first, bytes);
      }
    }
  }

  #stage(data: Uint8Array<ArrayBuffer>): GPUBuffer {
    const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const staging = this.device.createBuffer({ label: "welkin upload", size: data.length, usage });
    this.device.queue.writeBuffer(staging, 0, data);
    return staging;
  }

  #group(id: PassId, textures: HostTextures): GPUBindGroup {
    const { layout, bindings } = this.sky.pipelines.pass(id);
    const group = kept(this.#groups, id, () => new Group());
    return group.of(this.device, layout, bindings, (binding) => this.bound(binding, textures));
  }

  #dispatch(encoder: GPUCommandEncoder, { dispatches }: Commands, textures: HostTextures): void {
    if (dispatches.length === 0) return;
    const { pipelines } = this.sky;
    const compute = encoder.beginComputePass({ label: "welkin" });
    for (const { pass: id, workgroups, offset } of dispatches) {
      const pass = pipelines.pass(id);
      compute.setPipeline(pipelines.computing(pass));
      compute.setBindGroup(
        0,
        this.#group(id, textures),
        pass.bindings.some(({ size }) => size) ? [offset] : [],
      );
      compute.dispatchWorkgroups(...workgroups);
    }
    compute.end();
  }

  #draw(encoder: GPUCommandEncoder, id: PassId, textures: HostTextures, output: GPUTexture): void {
    const { pipelines } = this.sky;
    const render = encoder.beginRenderPass({
      label: "welkin",
      colorAttachments: [{ view: viewOf(output), loadOp: "clear", storeOp: "store" }],
    });
    render.setPipeline(pipelines.drawing(pipelines.pass(id), output));
    render.setBindGroup(0, this.#group(id, textures));
    render.draw(3);
    render.end();
  }
}
