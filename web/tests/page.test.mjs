// The built demo page, as a visitor uses it.

import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after } from "node:test";
import { browse, pixelAt, pixelsOf, shareWithin } from "./browser.mjs";
import { nativeRender } from "./native.mjs";

const BUILT = join(import.meta.dirname, "../../build-web/page");
const DESKTOP = { viewport: { width: 900, height: 420 } };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
/** It needs no tables, and so starts at once. */
const STYLISED = "/?sky=gradient&time=2026-06-21T23:00Z&look=270,10&size=48x32";

const site = await browse(BUILT);
after(() => site.close());

const settled = (page) => page.waitForSelector("#sky[aria-busy=false]");
const assetsOf = (page) =>
  page.requests.flatMap((path) => /([a-z-]+)-[\w-]{8}\.bin$/.exec(path)?.[1] ?? []).sort();

async function open(t, ...given) {
  const page = await site.open(...given);
  t.after(() => page.close());
  return page;
}

/** As the forward button would. A new page would compile every shader again. */
async function visit(page, options) {
  await page.evaluate(
    (query) => {
      history.pushState(null, "", `?${query}`);
      dispatchEvent(new PopStateEvent("popstate"));
    },
    String(new URLSearchParams(options)),
  );
  await settled(page);
  return pixelsOf(page);
}

async function changesPicture(page, name, action) {
  const before = await pixelsOf(page);
  await action();
  await settled(page);
  assert.ok(shareWithin(before, await pixelsOf(page), 2) < 0.9, `${name} changes the picture`);
}

test("stills", async (t) => {
  const page = await open(t, `${STYLISED}&still=1`, DESKTOP);
  await settled(page);

  await t.test("the gradient sky has its specified pixels, and loads nothing", async (t) => {
    const view = { sky: "gradient", size: "65x65", look: "0,0", fov: 53.130102354, tonemap: "raw" };
    for (const [day, row, wanted] of [
      [0.5, 8, [123, 162, 233]],
      [0.74, 8, [103, 67, 61]],
      [0.95, 8, [10, 13, 27]],
      [0.95, 56, [15, 15, 15]],
    ]) {
      const picture = await visit(page, { ...view, day });
      const codes = pixelAt(picture, 32, row);
      assert.ok(
        codes.every((code, i) => Math.abs(code - wanted[i]) <= 1),
        `${day}: ${codes} is not ${wanted}`,
      );
      assert.equal(shareWithin(picture, await pixelsOf(page, nativeRender(t, { ...view, day })), 1), 1);
    }
    assert.deepEqual(assetsOf(page), []);
  });

  const small = { size: "96x64", quality: "low" };
  const earth = ["earth-day", "earth-night"];
  const everything = [...earth, "milky-way", "moon", "stars"];
  const alps = "46.56,7.96,2000";
  for (const [name, view, assets] of [
    ["the sky alone", { at: alps, time: "2026-06-15T11:30Z", look: "0,45" }, []],
    ["noon", { at: alps, time: "2026-06-21T11:30Z", look: "300,15" }, earth],
    ["dusk", { at: alps, time: "2026-06-21T19:25Z", look: "300,10" }, earth],
    ["the globe", { at: "10,36,20000000", time: "2026-06-21T07:20Z", look: "0,-90", fov: 30 }, undefined],
    ["night", { at: "-24.6,-70.4", time: "2026-06-20T01:00Z", look: "290,25" }, everything],
    ["clouds", { at: alps, time: "2026-06-21T15:00Z", look: "60,20", weather: "fair" }, everything],
  ]) {
    await t.test(`${name} is the native render`, async (t) => {
      const picture = await visit(page, { ...view, ...small });
      const share = shareWithin(picture, await pixelsOf(page, nativeRender(t, { ...view, ...small })), 2);
      t.diagnostic(`${(100 * share).toFixed(2)}% of pixels are within 2 codes`);
      assert.ok(share >= 0.99);
      if (assets) assert.deepEqual(assetsOf(page), assets);
    });
  }

  await t.test("the controls change the picture", async () => {
    const tab = (name) => page.getByRole("navigation").getByRole("button", { name }).click();
    const press = (name) => () => page.getByRole("button", { name, exact: true }).click();
    await tab("Weather");
    await changesPicture(page, "the cover", () => page.fill("#cover", "0.9"));
    await changesPicture(page, "the weather", press("Clear"));
    await tab("Place");
    await changesPicture(page, "the place", press("Svalbard"));
    await changesPicture(page, "the height", () => page.fill("#height", "4.5"));
    await changesPicture(page, "the orbit", press("To orbit"));
    await changesPicture(page, "the date", () => page.fill("#date", "2026-12-21"));
    await tab("Scenes");
    await changesPicture(page, "a scene", press("The whole Earth"));
    await changesPicture(page, "the back button", async () => {
      await page.goBack();
      await page.waitForFunction(() => document.querySelector("#date").value === "2026-12-21");
    });
    await changesPicture(page, "landing", press("Land"));
    await tab("View");
    await changesPicture(page, "a channel", () => page.selectOption("#channel", "view-sun-angle"));
  });

  assert.deepEqual(page.complaints, []);
});

test("the keyboard and the mouse move the view, and its address shows the same picture", async (t) => {
  const page = await open(t, STYLISED, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  await settled(page);
  const keys =
    (...pressed) =>
    async () => {
      for (const key of pressed) await page.keyboard.press(key);
    };
  await changesPicture(page, "an arrow", keys("ArrowUp", "ArrowUp"));
  await changesPicture(page, "minus", keys("-", "-", "-"));
  await changesPicture(page, "a drag", async () => {
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(400, 230);
    await page.mouse.up();
  });
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.querySelector("#clock").textContent > "16:36");
  await page.keyboard.press("Space");
  await page.focus("#time");
  await changesPicture(page, "the time", keys("PageUp"));

  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("Copied").waitFor();
  const shared = await open(t, await page.evaluate(() => navigator.clipboard.readText()), DESKTOP);
  await settled(shared);
  assert.equal(shareWithin(await pixelsOf(page), await pixelsOf(shared), 1), 1);
  assert.deepEqual([...page.complaints, ...shared.complaints], []);
});

test("on a phone, fingers move the view and every control fits", async (t) => {
  const page = await open(t, STYLISED, PHONE);
  await settled(page);
  const devtools = await page.context().newCDPSession(page);
  const swipe = (from, to) => async () => {
    const send = (type, points) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    await send("touchStart", from);
    await send("touchMove", to);
    await send("touchEnd", []);
  };
  await changesPicture(page, "a swipe", swipe([[180, 200]], [[180, 300]]));
  await changesPicture(
    page,
    "a pinch",
    swipe(
      [
        [170, 250],
        [190, 250],
      ],
      [
        [140, 250],
        [220, 250],
      ],
    ),
  );
  await changesPicture(page, "a tap on the slider", () => page.tap("#time", { position: { x: 20, y: 18 } }));

  for (const name of ["Place", "Weather", "View"]) {
    await page.getByRole("navigation").getByRole("button", { name }).tap();
    for (const control of await page.locator(":is(button, input, select):not(.strip *):visible").all()) {
      const { x, width, height } = await control.boundingBox();
      assert.ok(
        x >= 0 && x + width <= PHONE.viewport.width && height >= 36,
        await control.evaluate((e) => e.outerHTML),
      );
    }
  }
  assert.deepEqual(page.complaints, []);
});

test("a malformed address gives a message, and is never read as markup", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open(
    t,
    `${STYLISED}&at=95,7&weather=${encodeURIComponent(markup)}&cover=%E0%A4%A`,
    PHONE,
  );
  await settled(page);
  const warning = page.locator("#warning");
  assert.match(
    await warning.innerText(),
    /at=95,7.*latitude_deg is 95.*weather=<img src=x.*cover=.*must be a number/s,
  );

  const names =
    "scene at time sun day look fov weather cover visibility ev channel tonemap quality size still";
  const wrong = [
    ...names.split(" ").map((name) => [name, markup]),
    ["time", "9999-01-01T00:00Z"],
    ["size", "99999x1"],
    ["size", "0x0"],
    ["fov", "200"],
  ];
  for (const [name, value] of wrong) {
    await visit(page, { sky: "gradient", size: "8x8", [name]: value });
    assert.ok((await warning.innerText()).includes(`${name}=${value}`), name);
    assert.equal(await warning.locator("img").count(), 0);
  }
  assert.deepEqual(page.complaints, []);
});

test("it explains a missing WebGPU", async (t) => {
  for (const remove of [
    () => delete Navigator.prototype.gpu,
    () => Object.assign(GPU.prototype, { requestAdapter: async () => null }),
  ]) {
    const page = await open(t, "/", PHONE, (page) => page.addInitScript(remove));
    await page.getByRole("heading", { name: "This sky needs WebGPU" }).waitFor();
    assert.deepEqual(page.complaints, []);
  }
});

test("it explains a lost device, and starts again", async (t) => {
  const page = await open(t, STYLISED, DESKTOP);
  await settled(page);
  const before = await pixelsOf(page);
  await page.evaluate(() =>
    document.querySelector("canvas").getContext("webgpu").getConfiguration().device.destroy(),
  );
  await page.getByRole("heading", { name: "The sky has stopped" }).waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.waitForSelector(".live #sky[aria-busy=false]");
  assert.equal(shareWithin(before, await pixelsOf(page), 0), 1);
  assert.deepEqual(page.complaints, []);
});

test("on a slow GPU it draws fewer pixels while the view moves", async (t) => {
  const slowGpu = () => {
    GPUQueue.prototype.onSubmittedWorkDone = () => new Promise((resolve) => setTimeout(resolve, 200));
  };
  const page = await open(t, "/?sky=gradient", PHONE, (page) => page.addInitScript(slowGpu));
  await page.getByRole("button", { name: "Play" }).tap();
  await page.waitForFunction(() => document.querySelector("#effort").textContent.endsWith("low"));
  assert.ok(await page.$eval("#sky", (canvas) => canvas.width < canvas.clientWidth / 2));
  await page.getByRole("button", { name: "Pause" }).tap();
  await settled(page);
  assert.ok(await page.$eval("#sky", (canvas) => canvas.width > canvas.clientWidth / 3));
});
