import { core } from "./core.ts";
import { Executor, SharedSky } from "./executor.ts";
import type { Scene } from "./generated/scene.ts";
import { assetsLoaded } from "./host.ts";
import { makeReadback, readColors } from "./readback.ts";
import { coreScene, textOf } from "./scenes.ts";
import { Turns } from "./turns.ts";
import type { Light } from "./types.ts";

/** It shares no tables, since it submits while a host's encoder may be open. */
export class LightMeter {
  readonly #executor: Executor;
  readonly #turns = new Turns();

  constructor(device: GPUDevice) {
    this.#executor = new Executor(new SharedSky(device, { real_time: false }));
  }

  read(scene: Scene): Promise<Light> {
    const text = textOf(scene);
    return this.#turns.take(async () => {
      const rgb = await this.#probe(text);
      return core().finishLight(this.#executor.planner, coreScene(text), rgb);
    });
  }

  destroy(): void {
    this.#executor.destroy();
    this.#executor.sky.destroy();
  }

  async #probe(text: string): Promise<Float32Array> {
    const executor = this.#executor;
    const { device } = executor;
    let plan = core().planLight(executor.planner, coreScene(text));
    while (await assetsLoaded()) plan = core().planLight(executor.planner, coreScene(text));
    if (!plan) return new Float32Array();
    await executor.sky.pipelines.compile(plan.commands);

    const encoder = device.createCommandEncoder();
    const readback = makeReadback(device, plan.bytes);
    executor.record(encoder, plan.commands);
    encoder.copyBufferToBuffer(executor.buffer(plan.resource), 0, readback, 0, plan.bytes);
    device.queue.submit([encoder.finish()]);
    return readColors(readback, { rows: 1, columns: plan.bytes / 16, rowStep: 0, columnStep: 1 });
  }
}
