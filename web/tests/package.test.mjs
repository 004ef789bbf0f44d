// The tarball, in an empty project outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { scratchFolder } from "../../tools/engines/welkin.mjs";
import { browse, pixelAt, pixelsOf, shareWithin } from "./browser.mjs";
import { nativeLight, nativeRender } from "./native.mjs";

const WEB = join(import.meta.dirname, "..");
const { version } = JSON.parse(readFileSync(join(WEB, "package.json")));

const luminance = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;
const within = (share, got, wanted) =>
  assert.ok(Math.abs(got / wanted - 1) <= share, `${got} is not ${wanted}`);

function install(project) {
  cpSync(join(import.meta.dirname, "project"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const tarball = join(WEB, `../build-web/welkin-${version}.tgz`);
  execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd: project, stdio: "pipe" });
  const snippets = readFileSync(join(WEB, "../docs/web.md"), "utf8").matchAll(/```ts\n(.*?)```/gs);
  // Software takes minutes over the default quality.
  for (const [i, [, code]] of [...snippets].entries())
    writeFileSync(join(project, `snippet-${i}.ts`), code.replace("weather:", 'quality: "low", weather:'));
}

test("the installed package", async (t) => {
  const project = scratchFolder(t);
  install(project);

  await t.test("has the library's version", () => {
    assert.match(
      readFileSync(join(WEB, "../CMakeLists.txt"), "utf8"),
      RegExp(`project\\(welkin VERSION ${version} `),
    );
  });

  await t.test("has under 600 kB of code and shaders, gzipped", (t) => {
    const dist = join(project, "node_modules/welkin/dist");
    const files = readdirSync(dist, { recursive: true }).filter((file) => /\.(js|wasm)$/.test(file));
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(dist, file))).length, 0);
    t.diagnostic(`${bytes} bytes in ${files.length} files`);
    assert.ok(files.includes("generated/welkin.wasm") && bytes < 600_000);
  });

  await t.test("has types that take the manual's snippets, and refuse a wrong key", () => {
    const wrong = ['{ weather: { preset: "hail" } }', "{ place: { latitude: 1 } }"];
    const lines = wrong.map((scene) => `// @ts-expect-error\nvalidate(${scene});`);
    writeFileSync(join(project, "wrong.ts"), ['import { validate } from "welkin";', ...lines].join("\n"));
    writeFileSync(
      join(project, "tsconfig.json"),
      '{"compilerOptions": {"strict": true, "module": "nodenext", "noEmit": true}}',
    );
    execFileSync(join(WEB, "node_modules/.bin/tsc"), { cwd: project, stdio: "inherit" });
  });

  await build({ root: project, configFile: false, logLevel: "error" });
  const site = await browse(join(project, "dist"));
  t.after(() => site.close());
  const page = await site.open("/");
  await page.waitForFunction(() => globalThis.steps);
  const step = (name, argument) =>
    page.evaluate(([name, argument]) => steps[name](argument), [name, argument]);

  await t.test("draws the globe, whose pictures come while its first frame is compiled", async (t) => {
    const place = { latitude_deg: 10, longitude_deg: 36, height_m: 20e6 };
    const time = "2026-06-21T09:00Z";
    await step("drawUntilFinal", {
      place,
      time,
      camera: { elevation_deg: -90, fov_deg: 30 },
      quality: "low",
    });
    const view = { at: "10,36,20e6", time, look: "0,-90", fov: 30, quality: "low", size: "96x64" };
    assert.ok(shareWithin(await pixelsOf(page), await pixelsOf(page, nativeRender(t, view)), 2) >= 0.99);
  });

  await t.test("runs the manual's snippets, of which the first draws a sky in real time", async (t) => {
    const workers = [];
    page.on("worker", (worker) => workers.push(worker));
    await step("snippets");
    assert.equal(
      page.complaints
        .splice(0)
        .filter((line) => !/azimuth_deg|Jun 21 2026/.test(line))
        .join(),
      "",
    );
    assert.equal(workers.length, 1, "the clouds are made in a worker");
    const view = {
      at: "46.56,7.96,2000",
      time: "2026-06-21T19:10Z",
      look: "300,10",
      weather: "fair",
      quality: "low",
      size: "96x64",
    };
    // Real-time clouds have a sixteenth of a still's pixels.
    const share = shareWithin(await pixelsOf(page), await pixelsOf(page, nativeRender(t, view)), 12);
    t.diagnostic(`${(100 * share).toFixed(1)}% of pixels are within 12 codes of a still`);
    assert.ok(share > 0.8);
  });

  const native = nativeLight("--sun", "100,30", "--quality", "low");

  await t.test("gives the native light", async () => {
    const light = await step("light");
    within(1e-4, light.sun.illuminance_lx, native.sun.illuminance_lx);
    within(0.002, light.sky_illuminance_lx, native.sky_illuminance_lx);
    within(0.002, light.harmonics[3][2], native.harmonics[3][2]);
  });

  await t.test("lights materials and probes with it", async () => {
    for (const isOrthographic of [false, true])
      within(0.01, luminance(await step("sunlight", isOrthographic)), native.sun.illuminance_lx);
    within(0.03, luminance(await step("level", 1e-4)), (1e-4 * native.sky_illuminance_lx) / Math.PI);
  });

  await t.test("puts haze before a host's surfaces", async () => {
    const [near, far] = await step("haze", [2, 10_000]);
    within(0.002, near[0], 1000);
    assert.ok(near[2] < 2 && far[2] > 500, `blue is ${near[2]} and ${far[2]} cd/m²`);
  });

  await t.test("takes a picture", async () => {
    await step("ownPicture", [200, 0, 0, 255]);
    const [red, green, blue] = pixelAt(await pixelsOf(page), 48, 32);
    assert.ok(red > 1.5 * Math.max(green, blue), `${[red, green, blue]}`);
  });

  await t.test("names a host's mistakes, and leaves its encoder good", async () => {
    const wanted = [
      /output must be rgba16float/,
      /not a view/,
      /another texture/,
      /same number of samples/,
      /16 numbers/,
      /pre_exposure is 0/,
      /is a table/,
    ];
    for (const [i, message] of (await step("mistakes")).entries()) assert.match(message, wanted[i]);
  });

  assert.deepEqual(page.complaints, []);
});
