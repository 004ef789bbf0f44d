// What the native program gives, to compare with.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, welkin } from "../../tools/engines/welkin.mjs";

/** As a PNG's data URL. The options are those of the page's address. The web has no glare. */
export function nativeRender(test, options) {
  const file = join(scratchFolder(test), "sky.png");
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  welkin("render", ...flags, "--set", "display.bloom=0", "-o", file);
  return `data:image/png;base64,${readFileSync(file, "base64")}`;
}

export function nativeLight(...flags) {
  return JSON.parse(welkin("light", "--json", "--backend", "cpu", ...flags));
}
