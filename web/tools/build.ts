// Makes web/dist from web/src, the WebAssembly in build-web and the assets of the native build.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { sceneTypes } from "./scene-types.ts";
import { shaderParts } from "./shader-parts.ts";

const web = join(import.meta.dirname, "..");
const root = join(web, "..");
const compiled = join(root, "build-web/web/core");
const shaders = join(root, "build-web/shaders");
const assets = resolve(root, process.env.WELKIN_ASSET_DIR || "build/assets");
const generated = join(web, "src/generated");
const dist = join(web, "dist");

function generate(name: string, text: string): void {
  writeFileSync(join(generated, name), `// Made by web/tools/build.ts.\n\n${text}`);
}

async function generateCore(): Promise<void> {
  generate(
    "welkin.d.ts",
    "export default function create(options: object): Promise<Record<string, (...given: unknown[]) => unknown>>;\n",
  );
  cpSync(join(compiled, "welkin.mjs"), join(dist, "generated/welkin.js"));
  cpSync(join(compiled, "welkin.wasm"), join(dist, "generated/welkin.wasm"));
  const { default: create } = await import(join(compiled, "welkin.mjs"));
  const core = await create({ wasmBinary: readFileSync(join(compiled, "welkin.wasm")) });
  generate("scene.ts", sceneTypes(core.describeKeys(), core.describeChannels()));
}

function generateShaders(): void {
  // The others are for models, terrain and their lighting channels.
  const files = readdirSync(shaders).filter((file) => !/^(stage|points)_/.test(file));
  generate(
    "shaders.ts",
    shaderParts(new Map(files.map((file) => [parse(file).name, readFileSync(join(shaders, file), "utf8")]))),
  );
}

function generateAssets(): void {
  const lines = readdirSync(assets)
    .filter((file) => file !== "CREDITS.md")
    .map((file) => {
      const { name } = parse(file);
      writeFileSync(join(dist, `generated/${name}.bin`), gzipSync(readFileSync(join(assets, file))));
      // In the one form that bundlers follow.
      return `  "${name}": () => new URL("./${name}.bin", import.meta.url),\n`;
    });
  generate("assets.ts", `export const assetUrls = {\n${lines.join("")}};\n`);
  cpSync(join(assets, "CREDITS.md"), join(dist, "CREDITS.md"));
}

for (const folder of [generated, dist]) rmSync(folder, { recursive: true, force: true });
for (const folder of [generated, join(dist, "generated")]) mkdirSync(folder, { recursive: true });
await generateCore();
generateShaders();
generateAssets();
cpSync(join(root, "LICENSE"), join(dist, "LICENSE"));
execFileSync(join(web, "node_modules/.bin/tsc"), ["-p", join(web, "src")], { stdio: "inherit" });
