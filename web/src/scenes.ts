// Hands scenes to the core. A frame passes the same one several times, so the last is kept.

import { type CoreScene, core } from "./core.ts";
import type { Scene } from "./generated/scene.ts";

const imageNames = new WeakMap<ImageData, string>();
const images = new FinalizationRegistry((name: string) => core().forgetImage(name));
let imageCount = 0;

function nameOf(image: ImageData): string {
  let name = imageNames.get(image);
  if (name === undefined) {
    name = `image ${++imageCount}`;
    core().giveImage(name, image);
    imageNames.set(image, name);
    images.register(image, name);
  }
  return name;
}

function replace(_key: string, value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return typeof ImageData === "function" && value instanceof ImageData ? nameOf(value) : value;
}

/** Equal scenes have equal text. */
export function textOf(scene: Scene): string {
  return JSON.stringify(scene ?? null, replace);
}

let last: { text: string; scene: CoreScene } | undefined;

/** It lasts until the next call. */
export function coreScene(text: string): CoreScene {
  if (last?.text !== text) {
    const scene = core().readScene(JSON.parse(text));
    last?.scene.delete();
    last = { text, scene };
  }
  return last.scene;
}

/** Throws InputError, naming the key, if Welkin does not accept the scene. All that takes one does this. */
export function validate(scene: Scene): void {
  coreScene(textOf(scene));
}
