import { core } from "./core.ts";
import type { Executor } from "./executor.ts";
import { makeReadback, readColors } from "./readback.ts";
import { coreScene } from "./scenes.ts";

/** The meter takes its zones as shares of the picture, so some of the pixels will do for a live one. */
const LIVE_SAMPLES = { rows: 54, columns: 192 };
const STILL_SAMPLES = { rows: 1080, columns: 4096 };

/** WebGPU copies rows of a multiple of 256 bytes. */
const ROW_TEXELS = 256 / 16;

/** The EV100 for a scene's picture in an rgba32float texture, as it is after what has been submitted. */
export async function meterEv100(
  view: Executor,
  text: string,
  texture: GPUTexture,
  live: boolean,
): Promise<number> {
  const { device } = view;
  const { width, height } = texture;
  const most = live ? LIVE_SAMPLES : STILL_SAMPLES;
  const rows = Math.min(height, most.rows);
  const columnStep = Math.ceil(width / most.columns);
  const columns = Math.ceil(width / columnStep);
  const rowStep = Math.ceil(width / ROW_TEXELS) * ROW_TEXELS;

  const buffer = makeReadback(device, 16 * rowStep * rows);
  const encoder = device.createCommandEncoder();
  for (let row = 0; row < rows; ++row) {
    const origin = [0, Math.floor(((row + 0.5) * height) / rows)];
    encoder.copyTextureToBuffer({ texture, origin }, { buffer, offset: 16 * rowStep * row }, [width]);
  }
  device.queue.submit([encoder.finish()]);
  const rgb = await readColors(buffer, { rows, columns, rowStep, columnStep });
  return core().meter(view.planner, coreScene(text), rgb, columns);
}
