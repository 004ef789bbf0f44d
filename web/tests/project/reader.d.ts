// What the manual takes its reader to have. main.js makes them.

declare const canvas: HTMLCanvasElement;
declare const context: GPUCanvasContext;
declare const device: GPUDevice;
declare const scene: import("welkin").Scene;
declare const ownWgsl: string;
declare const color: GPUTexture, depth: GPUTexture, hazy: GPUTexture;
declare const world_from_view: Float64Array, clip_from_view: Float32Array;
declare function drawOpaque(encoder: GPUCommandEncoder, welkin: GPUBindGroup): void;
