// Makes the clouds' noise and weather systems, which would hold up a page for most of a second.

import createModule from "./generated/welkin.js";

addEventListener("message", async ({ data }: MessageEvent<{ wasmBinary: BufferSource; seed: number }>) => {
  try {
    const module = await createModule({ wasmBinary: data.wasmBinary });
    postMessage(module.makeClouds?.(data.seed));
  } catch (error) {
    reportError(error);
  }
});
