// What a plan asks of an executor, as web/core/commands.cpp gives it.

/** A buffer or a texture. Those that all views share are negative. */
export type Resource = number;

/** A pipeline with its bindings. */
export type PassId = number;

export type Extent = [number, number, number];

export interface ReserveTexture {
  resource: Resource;
  size: Extent;
  dimension: GPUTextureDimension;
  format: GPUTextureFormat;
  texels?: Uint8Array<ArrayBuffer>;
}

export interface Upload {
  resource: Resource;
  /** Where its bytes are in `Commands.data`. */
  first: number;
  bytes: number;
  /** The size to give the buffer, or 0 if it is reserved already. */
  room: number;
}

/** Carried out in this order. */
export interface Commands {
  buffers: { resource: Resource; bytes: number }[];
  textures: ReserveTexture[];
  uploads: Upload[];
  data: Uint8Array<ArrayBuffer>;
  dispatches: { pass: PassId; workgroups: Extent; offset: number }[];
  /** One triangle over the host's output. */
  draw?: PassId;
}

export interface HostTextures {
  output?: GPUTexture;
  color?: GPUTexture;
  depth?: GPUTexture;
}

export interface Binding {
  resource: Resource;
  layout: Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">;
  /** In place of the resource. */
  sampler?: GPUSamplerDescriptor;
  slot?: keyof HostTextures;
  /** Of the part of a buffer that a dispatch's offset picks. */
  size?: number;
  /** The materials take it from their second view, if they have one. */
  of_haze?: boolean;
}

export interface Pass {
  module: string;
  constants: Record<string, number>;
  drawn: boolean;
  bindings: Binding[];
}
