// Runs real three.js in headless Chromium, on its software WebGL.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ORIGIN = "http://localhost";
const PAGE = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">{"imports": {
  "three": "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/"}}</script>`;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The first of these programs that is on the PATH, or undefined. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Headless, with these flags. */
export function launchChromium(args) {
  const executablePath = process.env.WELKIN_CHROMIUM ?? findProgram("chromium", "chromium-browser");
  if (!executablePath) throw new Error("Install Chromium, or name it in WELKIN_CHROMIUM");
  return chromium.launch({ executablePath, args });
}

/**
 * Imports `tools/engines/pages/<script>` in a page, and returns what its default export gives for
 * `argument`. The page can import "three" and "three/addons/…", and finds `folder` at /bake/. An error on
 * its console, such as a shader that does not compile, is thrown.
 */
export async function runInBrowser(script, folder, argument) {
  const roots = { three: here("../../node_modules/three"), pages: here("pages"), bake: folder };
  const browser = await launchChromium(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    // Every request is answered from the disk, so there is no server.
    await page.route("**/*", (route) => {
      const [, root, ...rest] = new URL(route.request().url()).pathname.split("/");
      if (!root) return route.fulfill({ contentType: "text/html", body: PAGE });
      const path = join(roots[root] ?? "", ...rest);
      return route.fulfill(roots[root] && existsSync(path) ? { path } : { status: 404 });
    });
    await page.goto(ORIGIN);
    const result = await page.evaluate(
      async ([url, value]) => (await import(url)).default(value),
      [`/pages/${script}`, argument],
    );
    if (errors.length > 0) throw new Error(errors.join("\n"));
    return result;
  } finally {
    await browser.close();
  }
}
