import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { defineConfig } from "vite";

export default defineConfig({
  // So that it can be served from any folder.
  base: "./",
  build: { outDir: "../../build-web/page", emptyOutDir: true, assetsInlineLimit: 0 },
  // The gallery is outside this folder.
  server: { fs: { allow: ["..", "../../docs/images", "../../examples"] } },
  plugins: [
    {
      name: "scene-files",
      load: (id) =>
        id.endsWith(".toml") ? `export default ${JSON.stringify(parse(readFileSync(id, "utf8")))}` : null,
    },
  ],
});
