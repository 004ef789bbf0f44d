import { MachineError } from "./errors.ts";

export function makeReadback(device: GPUDevice, size: number): GPUBuffer {
  return device.createBuffer({
    label: "welkin readback",
    size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
}

/** Which texels of a buffer of rgba32float to take. */
export interface Grid {
  rows: number;
  columns: number;
  /** In texels, from one that is taken to the next. */
  rowStep: number;
  columnStep: number;
}

/** Their red, green and blue, once the GPU has written them. It destroys the buffer. */
export async function readColors(buffer: GPUBuffer, grid: Grid): Promise<Float32Array> {
  await buffer.mapAsync(GPUMapMode.READ).catch((cause: Error) => {
    throw new MachineError(`cannot read from the GPU: ${cause.message}`, { cause });
  });
  const texels = new Float32Array(buffer.getMappedRange());
  const rgb = new Float32Array(3 * grid.rows * grid.columns);
  for (let row = 0, to = 0; row < grid.rows; ++row) {
    for (let column = 0; column < grid.columns; ++column) {
      const from = 4 * (row * grid.rowStep + column * grid.columnStep);
      for (let channel = 0; channel < 3; ++channel) rgb[to++] = texels[from + channel] ?? 0;
    }
  }
  buffer.destroy();
  return rgb;
}
