// Chromium with its software WebGPU, and a server for it.

import { preview } from "vite";
import { launchChromium } from "../../tools/engines/browser.mjs";

// With fewer of these, the device is lost at the first frame.
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

/** Software compiles a shader with clouds in many seconds. */
const PATIENCE_MS = 300_000;

/** Serves a folder that Vite has built. `close` ends the server and the browser. */
export async function browse(outDir, flags = WEBGPU) {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await launchChromium(flags);
  return {
    /** The page also has `complaints`, from its console, and `requests`, the files that it has asked for. */
    async open(path, options = {}, prepare = () => {}) {
      const page = await browser.newPage({ baseURL: server.resolvedUrls.local[0], ...options });
      page.setDefaultTimeout(PATIENCE_MS);
      Object.assign(page, { complaints: [], requests: [] });
      page.on("console", (message) => page.complaints.push(message.text()));
      page.on("pageerror", (error) => page.complaints.push(error.stack));
      page.on("request", (request) => page.requests.push(new URL(request.url()).pathname));
      await prepare(page);
      await page.goto(path);
      return page;
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** The codes of a PNG's data URL, or else of the page's canvas: `{width, height, rgba}`. */
export function pixelsOf(page, png) {
  return page.evaluate(async (url = document.querySelector("canvas").toDataURL()) => {
    const image = await createImageBitmap(await (await fetch(url)).blob(), { colorSpaceConversion: "none" });
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    return { width, height, rgba: [...context.getImageData(0, 0, width, height).data] };
  }, png);
}

export function pixelAt({ width, rgba }, column, row) {
  return rgba.slice(4 * (row * width + column)).slice(0, 3);
}

/** Of the pixels, those whose codes all differ by at most `codes`. */
export function shareWithin(a, b, codes) {
  let within = 0;
  for (let i = 0; i < a.rgba.length; i += 4)
    within += [0, 1, 2].every((channel) => Math.abs(a.rgba[i + channel] - b.rgba[i + channel]) <= codes);
  return within / (a.width * a.height);
}
