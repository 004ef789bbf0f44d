// Runs one job on Welkin and on webgpu-sky-atmosphere, and reports Welkin's time over the peer's.

import { execFileSync } from "node:child_process";
import { accessSync, constants, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { hardwareAdapter, lavapipeAdapter } from "./dawn.mjs";
import { SIZES } from "./job.mjs";
import { timePeer } from "./peer.mjs";

const USAGE = "usage: node bench/peer/run.mjs [--welkin PATH] [--out FILE.json] [--threads 1..32]";
const SOFTWARE_FRAMES = 11;
const HARDWARE_FRAMES = 200;
// Lavapipe uses no more threads than this.
const MOST_THREADS = 32;
// Land, sea and coast in one view.
const TEXTURED_GLOBE = "globe --at 40,15";

function readOptions() {
  const { values } = parseArgs({
    options: {
      welkin: { type: "string", default: "build/bin/welkin" },
      out: { type: "string", default: "build/bench/peer.json" },
      threads: { type: "string", default: String(Math.min(availableParallelism(), MOST_THREADS)) },
    },
  });
  const threads = Number(values.threads);
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) throw new Error(USAGE);
  const welkin = resolve(values.welkin);
  accessSync(welkin, constants.X_OK);
  return { welkin, out: values.out, threads };
}

/** It inherits LP_NUM_THREADS, so on lavapipe both sides have the same threads. */
function timeWelkin({ welkin, threads }, backend, { width, height }, view, frames) {
  const args = `bench --json --backend ${backend} --size ${width}x${height} --view ${view}`;
  const effort = `--threads ${threads} --frames ${frames}`;
  return JSON.parse(
    execFileSync(welkin, `${args} ${effort}`.split(" "), { stdio: ["ignore", "pipe", "inherit"] }),
  );
}

/** Dawn writes an adapter's name in lower case, with hyphens. */
function requireSameAdapter(ours, peer) {
  const plain = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  if (!plain(ours.device).includes(plain(peer.device))) {
    throw new Error(`Welkin ran on ${ours.device} and the peer on ${peer.device}; leave one adapter visible`);
  }
}

/** For each view and size, the peer on `adapter` and then each of Welkin's `backends`. */
async function compare(options, adapter, backends) {
  const software = adapter.info.isFallbackAdapter;
  const frames = software ? SOFTWARE_FRAMES : HARDWARE_FRAMES;
  const device = await adapter.requestDevice({ requiredFeatures: software ? [] : ["timestamp-query"] });
  const runs = [];
  // The peer's march from space takes seconds a frame on lavapipe.
  const views = software ? ["ground"] : ["ground", "space"];
  for (const [view, size] of views.flatMap((name) => Object.keys(SIZES).map((each) => [name, each]))) {
    const pixels = SIZES[size];
    console.error(`Timing the ${view} view at ${size} on ${adapter.info.device}`);
    const peer = await timePeer(device, pixels, view, frames);
    for (const backend of backends) {
      const welkin = timeWelkin(options, backend, pixels, view, frames);
      if (backend === "gpu") requireSameAdapter(welkin, peer);
      const ratios = {
        frame_ratio: welkin.frame_ms / peer.frame_ms,
        cold_ratio: welkin.cold_ms / peer.cold_ms,
      };
      const textured = view === "space" ? timeWelkin(options, backend, pixels, TEXTURED_GLOBE, frames) : null;
      runs.push({ backend, view, size, frames, ...ratios, welkin, textured, peer });
    }
  }
  device.destroy();
  return runs;
}

function summarise(runs) {
  const cpu = runs.find((run) => run.backend === "cpu" && run.size === "1080p");
  const summary = { cpu_frame_ratio: cpu?.frame_ratio ?? null, cpu_cold_ratio: cpu?.cold_ratio ?? null };
  for (const run of runs.filter(({ peer }) => !peer.software)) {
    const prefix = run.view === "ground" ? "gpu" : "gpu_space";
    summary[`${prefix}_frame_ratio_${run.size}`] = run.frame_ratio;
    summary[`${prefix}_cold_ratio_${run.size}`] = run.cold_ratio;
    summary[`${prefix}_last_pass_over_floor_${run.size}`] = run.welkin.passes.at(-1).ms / run.welkin.floor_ms;
    if (run.textured) summary[`gpu_textured_frame_ms_${run.size}`] = run.textured.frame_ms;
  }
  return summary;
}

function printTable(runs) {
  const rounded = (value) => Number(value.toPrecision(3));
  const rows = runs.map(({ backend, view, size, welkin, textured, peer, frame_ratio, cold_ratio }) => [
    `${backend} ${view} ${size}, against ${peer.software ? "lavapipe" : peer.device}`,
    {
      "frame ms": rounded(welkin.frame_ms),
      "peer frame ms": rounded(peer.frame_ms),
      "frame ratio": rounded(frame_ratio),
      "cold ms": rounded(welkin.cold_ms),
      "peer cold ms": rounded(peer.cold_ms),
      "cold ratio": rounded(cold_ratio),
      ...(textured && { "textured frame ms": rounded(textured.frame_ms) }),
    },
  ]);
  console.table(Object.fromEntries(rows));
}

async function main() {
  const options = readOptions();
  mkdirSync(dirname(options.out), { recursive: true });
  const lavapipe = await lavapipeAdapter(options.threads);
  const hardware = await hardwareAdapter();
  if (!lavapipe && !hardware)
    throw new Error("Dawn found no adapter; install a Vulkan driver and its loader");

  const runs = [];
  const notes = [];
  // Welkin's GPU back end takes lavapipe only where there is no real GPU.
  if (lavapipe) runs.push(...(await compare(options, lavapipe, hardware ? ["cpu"] : ["cpu", "gpu"])));
  else notes.push("There is no lavapipe here, so the CPU ratios are null.");
  if (hardware) runs.push(...(await compare(options, hardware, ["gpu"])));
  else notes.push("There is no hardware GPU here, so there are no GPU ratios.");

  const machine = { cpu: cpus()[0].model, threads: options.threads, gpu: hardware?.info.device ?? null };
  writeFileSync(
    options.out,
    `${JSON.stringify({ ...summarise(runs), hardware: machine, notes, runs }, null, 2)}\n`,
  );
  printTable(runs);
  console.error([...notes, `Wrote ${options.out}`].join("\n"));
}

try {
  await main();
} catch (error) {
  console.error(`bench-peer: ${error.message}`);
  process.exitCode = 1;
}
// Dawn's instances would keep Node running.
process.exit();
