// What needs no GPU, in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import * as welkin from "welkin";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const near = (got, wanted, tolerance) =>
  assert.ok(Math.abs(got - wanted) <= tolerance, `${got} is not ${wanted}`);
const refuses = (call, message) => assert.throws(call, { name: "InputError", message });

function table(name) {
  const [head, ...rows] = String(read(`../../tests/data/${name}.csv`))
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(head.map((column, i) => [column, row[i]])));
}

refuses(() => welkin.validate({}), /await init/);
await welkin.init(read(import.meta.resolve("welkin/welkin.wasm")));

test("the sun and the moon are where JPL's ephemeris has them", () => {
  for (const row of table("ephemeris")) {
    const place = { latitude_deg: +row.lat, longitude_deg: +row.lon, height_m: +row.height_m };
    const sun = welkin.sunPosition(place, row.utc);
    const moon = welkin.moonPosition(place, new Date(row.utc));
    near(sun.bearing.elevation_deg, row.sun_el_deg, 0.002);
    near(sun.direction_ecef[0], row.sun_ecef_x, 1e-4);
    near(moon.bearing.elevation_deg, row.moon_el_deg, 0.01);
    near(moon.lit_fraction, row.moon_illum_frac, 1e-3);
  }
});

test("a day's events are Skyfield's", () => {
  const [row] = table("events");
  const events = welkin.dayEvents(
    { latitude_deg: +row.lat, longitude_deg: +row.lon },
    row.local_mean_solar_date,
  );
  near(events.sun.up, Date.parse(row.sunrise), 2000);
  near(events.nautical.down, Date.parse(row.nautical_dusk), 2000);
  assert.equal(
    welkin.dayEvents({ latitude_deg: 80, longitude_deg: 0 }, "2026-06-21", "UTC").daylight,
    "polar_day",
  );
});

test("zones come from Intl, with their changes of the clocks", () => {
  const utc = (text, zone) => welkin.parseTime(text, zone).toISOString();
  assert.equal(utc("2026-03-29T01:59:59", "Europe/Zurich"), "2026-03-29T00:59:59.000Z");
  assert.equal(utc("2026-03-29T03:00", "Europe/Zurich"), "2026-03-29T01:00:00.000Z");
  assert.equal(utc("2026-01-01T00:00", "America/St_Johns"), "2026-01-01T03:30:00.000Z");
  refuses(() => utc("2026-03-29T02:30", "Europe/Zurich"), /Europe\/Zurich/);
  refuses(() => utc("2026-10-25T02:30", "Europe/Zurich"), /twice/);
  refuses(() => utc("2026-06-21T12:00", "Europe/Atlantis"), /unknown time zone/);
});

test("the Earth's frames are WGS84's", () => {
  const place = { latitude_deg: 0, longitude_deg: 90, height_m: 100 };
  const all = (got, wanted) => got.forEach((value, i) => void near(value, wanted[i], 1e-6));
  all(welkin.ecefOf(place), [0, 6378237, 0]);
  near(welkin.placeOf([0, 0, 6356752.314245 + 5]).height_m, 5, 1e-5);
  all(welkin.localAxes(place).east, [-1, 0, 0]);
  all(welkin.localPointOf([-1, 6378239, 3], place), [1, 2, -3]);
  all(welkin.ecefPointOf([1, 2, -3], place), [-1, 6378239, 3]);
  all(welkin.localDirectionOf([0, 0, 2], place), [0, 0, -2]);
  all(welkin.ecefDirectionOf([0, 2, 0], place), [0, 2, 0]);
});

test("an exposure closes its gap by e in its time", () => {
  const adaptation = new welkin.ExposureAdaptation({ to_light_s: 2 });
  assert.equal(adaptation.update(10, 0), 10);
  near(adaptation.update(11, 2), 11 - 1 / Math.E, 1e-9);
  near(welkin.exposureOf(10), 1 / (1.2 * 1024), 1e-12);
});

test("scenes are read as their files are", () => {
  welkin.validate({ version: 1 });
  welkin.validate({
    time: "2026-06-21T21:10",
    zone: "Europe/Zurich",
    camera: { look_at: undefined },
    curve: [
      {
        key: "style.sun_tint",
        at: [0, 10],
        values: [
          [1, 0.5, 0.2],
          [1, 1, 1],
        ],
      },
    ],
  });
  for (const [scene, message] of [
    [undefined, /must be an object/],
    [{ wether: { preset: "fair" } }, /did you mean weather.preset/],
    [{ place: { latitude_deg: 46 } }, /longitude_deg is missing/],
    [{ place: { latitude_deg: "46 N", longitude_deg: 7 } }, /latitude_deg.*number of degrees/],
    [{ camera: { fov_deg: Number.NaN } }, /camera.fov_deg is .*NaN/],
    [{ camera: { size: [1, "2"] } }, /camera.size/],
    [{ time: new Date("never") }, /time/],
    [{ sun: { day: 0.5, ecef: [1, 0, 0] } }, /cannot be given with/],
    [{ surface: { day_picture: "earth.png" } }, /ImageData/],
    [{ terrain: { size_m: 100 } }, /not for the web/],
  ])
    refuses(() => welkin.validate(scene), message);
  refuses(() => welkin.sunPosition({ latitude_deg: 91, longitude_deg: 0 }, new Date()), /latitude/);
  refuses(() => welkin.sunPosition({ latitude_deg: 0, longitude_deg: 0 }, 2026), /valid Date/);
});

test("errors leave the module sound, however many", () => {
  for (let i = 0; i < 20_000; ++i) assert.throws(() => welkin.placeOf([i]));
  near(welkin.placeOf([6378137, 0, 0]).height_m, 0, 1e-6);
});
