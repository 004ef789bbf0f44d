// Keeps the canvas up to date with the view, and draws nothing once it is.

import { assetsLoaded, InputError, SkyCanvas } from "welkin";
import { part } from "./dom.ts";
import { Governor } from "./governor.ts";
import { messageOf, showFailure, showStatus, warn } from "./notices.ts";
import type { Store } from "./store.ts";
import { type Pair, type Quality, sceneOf, type View } from "./view.ts";

/** A view that has not changed for so long is at rest. */
const REST_MS = 300;
/** A frame that takes so long deserves a word. */
const LONG_MS = 700;
const MOST_PIXELS = 2560 * 1440;
/** Far quicker than an eye, since the slider crosses a sunset in a moment. */
const ADAPTATION = { to_light_s: 0.12, to_dark_s: 0.2, top_speed_ev_per_s: Number.POSITIVE_INFINITY };

const nextFrame = () => new Promise<number>(requestAnimationFrame);

export class Painter {
  readonly #canvas: HTMLCanvasElement;
  readonly #store: Store;
  readonly #governor = new Governor();
  #sky: SkyCanvas | undefined;
  #running = false;
  #stale = false;
  #cut = true;
  #movedAt = Number.NEGATIVE_INFINITY;
  #loading = false;
  #assetFailed = false;

  constructor(canvas: HTMLCanvasElement, store: Store) {
    this.#canvas = canvas;
    this.#store = store;
    store.follow((_, cut) => {
      this.#cut ||= cut;
      if (!cut) this.#movedAt = performance.now();
      this.#wake();
    });
    new ResizeObserver(() => this.#wake()).observe(canvas);
  }

  async start(): Promise<void> {
    showFailure();
    showStatus("Starting…");
    try {
      const sky = await SkyCanvas.create(this.#canvas, {
        real_time: !this.#store.view.still,
        adaptation: ADAPTATION,
      });
      sky.device.lost.then(({ message }) => this.#fail(sky, message));
      this.#sky = sky;
      this.#cut = true;
      this.#wake();
    } catch (error) {
      showFailure({
        title: "This sky needs WebGPU",
        advice:
          "Your browser does not offer it here, so this is a still picture. Open the page in a current Chrome, Edge, Safari or Firefox, with graphics acceleration on.",
        cause: messageOf(error),
        retry: () => this.start(),
      });
    }
  }

  #fail(sky: SkyCanvas, cause: string): void {
    if (this.#sky !== sky) return;
    this.#sky = undefined;
    sky.destroy();
    document.body.classList.remove("live");
    showFailure({
      title: "The sky has stopped",
      advice: "Browsers take the GPU away when a computer sleeps or runs short of memory. Your view is kept.",
      cause,
      retry: () => this.start(),
    });
  }

  #wake(): void {
    this.#stale = true;
    this.#canvas.ariaBusy = "true";
    if (!this.#running) this.#run();
  }

  async #run(): Promise<void> {
    this.#running = true;
    let last = await nextFrame();
    for (let sky = this.#sky; sky && this.#stale; sky = this.#sky) {
      const moving = performance.now() - this.#movedAt < REST_MS;
      this.#stale = false;
      const final = await this.#draw(sky, moving);
      this.#stale ||= moving || !final;
      const now = await nextFrame();
      // A hidden page gets no frames, and those of a fixed quality are not the governor's.
      if (!document.hidden && !this.#store.view.quality) this.#governor.note(now - last, moving);
      last = now;
    }
    this.#running = false;
    this.#canvas.ariaBusy = String(this.#stale);
  }

  #effort(view: View, moving: boolean): { size: Pair; quality: Quality } {
    const { clientWidth, clientHeight } = this.#canvas;
    const density = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    const scale = density * (view.quality ? 1 : this.#governor.scale(moving));
    const side = (pixels: number) => Math.max(Math.round(pixels * scale), 1);
    return {
      size: view.size ?? [side(clientWidth), side(clientHeight)],
      quality: view.quality ?? this.#governor.quality,
    };
  }

  /** True if more frames of this view would change nothing. */
  async #draw(sky: SkyCanvas, moving: boolean): Promise<boolean> {
    const { view } = this.#store;
    const { size, quality } = this.#effort(view, moving);
    const cut = this.#cut;
    this.#cut = false;
    const slow = setTimeout(() => cut && showStatus("Preparing the sky…"), LONG_MS);
    try {
      const final = await sky.draw(sceneOf(view, size, quality), { channel: view.channel, cut });
      if (this.#sky !== sky) return true;
      document.body.classList.add("live");
      part("effort").textContent = `Now ${size.join(" × ")}, ${quality}`;
      showStatus(this.#loading && !final ? "Loading pictures…" : "");
      this.#watchAssets();
      return final;
    } catch (error) {
      showStatus();
      if (error instanceof InputError) warn("This view cannot be drawn", [error.message]);
      else this.#fail(sky, messageOf(error));
      return true;
    } finally {
      clearTimeout(slow);
    }
  }

  async #watchAssets(): Promise<void> {
    if (this.#loading || this.#assetFailed) return;
    this.#loading = true;
    try {
      await assetsLoaded();
    } catch (error) {
      this.#assetFailed = true;
      warn("Part of the picture did not load", [messageOf(error), "Reload the page to try again."]);
    }
    this.#loading = false;
  }
}
