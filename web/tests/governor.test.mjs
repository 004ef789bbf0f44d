import assert from "node:assert/strict";
import test from "node:test";
import { Governor } from "../page/governor.ts";

/** The times of frames on a screen of 60 Hz, for a GPU that takes `fullMs` for every pixel. */
function run(governor, fullMs, frames) {
  return Array.from({ length: frames }, () => {
    const ms = (Math.ceil((fullMs * governor.scale(true) ** 2 * 60) / 1000) * 1000) / 60;
    governor.note(ms, true);
    return ms;
  });
}

test("a slow GPU reaches 30 frames a second within a dozen frames, and stays there", () => {
  for (const fullMs of [60, 200, 1500])
    assert.ok(Math.max(...run(new Governor(), fullMs, 2000).slice(12)) < 34);
});

test("a GPU that is quick again gets every pixel back", () => {
  const governor = new Governor();
  run(governor, 500, 30);
  assert.equal(governor.quality, "low");
  run(governor, 5, 1000);
  assert.deepEqual([governor.quality, governor.scale(true)], ["high", 1]);
});

test("neither one long frame nor a battery saver's 30 Hz lowers it", () => {
  const governor = new Governor();
  const scale = governor.scale(true);
  for (const ms of [16, 3000, 16, ...Array(100).fill(33.4)]) governor.note(ms, true);
  assert.equal(governor.scale(true), scale);
});
