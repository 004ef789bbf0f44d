// What the WebAssembly asks of the browser.

import type { Core } from "./core.ts";
import { InputError, MachineError } from "./errors.ts";
import { assetUrls } from "./generated/assets.ts";

/** Those that are on their way, and those that failed. */
const fetches = new Set<Promise<void>>();
const clouds = new Set<Promise<void>>();

/** Tells whether a picture drawn earlier is out of date, or a new one would be. */
export const assetCounts = { awaited: 0, arrived: 0 };

export async function fetchBytes(url: URL): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.arrayBuffer();
  } catch (cause) {
    throw new MachineError(`cannot load ${url}: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    });
  }
}

/** The files are gzipped, since few servers compress what they do not recognise. */
async function fetchAsset(url: URL): Promise<Uint8Array> {
  const packed = new Blob([await fetchBytes(url)]).stream();
  try {
    return new Uint8Array(
      await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
    );
  } catch (cause) {
    throw new MachineError(
      `${url} is not one of Welkin's assets; is the package's dist folder served whole?`,
      {
        cause,
      },
    );
  }
}

/**
 * Waits for the pictures, stars and clouds that frames have asked for, and tells whether there were any. Frames are
 * drawn without them until then. Rejects with a MachineError if one has failed to load.
 */
export async function assetsLoaded(): Promise<boolean> {
  return (await Promise.all([...fetches, ...clouds])).length > 0;
}

/** The same for the clouds alone, which need no network. */
export async function cloudsMade(): Promise<boolean> {
  return (await Promise.all(clouds)).length > 0;
}

/** In seconds. Undefined for an unknown zone. */
function zoneOffset(timeZone: string, time: Date): number | undefined {
  let text: string;
  try {
    text = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }).format(time);
  } catch {
    return undefined;
  }
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
}

async function makeInWorker(wasmBinary: BufferSource, seed: number): Promise<unknown> {
  const worker = new Worker(new URL("./cloud-worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage({ wasmBinary, seed });
  }).finally(() => worker.terminate());
}

function track(jobs: Set<Promise<void>>, job: () => Promise<void>): void {
  ++assetCounts.awaited;
  // Not at once, since the core is in the middle of a plan.
  const done = Promise.resolve()
    .then(job)
    .then(() => {
      jobs.delete(done);
      ++assetCounts.arrived;
    })
    .finally(() => --assetCounts.awaited);
  jobs.add(done);
  // `assetsLoaded` reports it.
  done.catch(() => {});
}

export function makeHost(core: () => Core, wasmBinary: BufferSource) {
  return {
    zoneOffset,
    failure: (ofInput: boolean, message: string) => new (ofInput ? InputError : MachineError)(message),
    fetchAsset: (name: keyof typeof assetUrls) =>
      track(fetches, async () => {
        const bytes = await fetchAsset(assetUrls[name]());
        core().giveAsset(name, bytes);
      }),
    makeClouds: (seed: number) =>
      track(clouds, async () => {
        // A page may not start a worker from another origin, such as a CDN's.
        const made = await makeInWorker(wasmBinary, seed).catch(() => core().makeClouds(seed));
        core().giveClouds(seed, made);
      }),
  };
}
