// The four panels: scenes, place, weather and view.

import { type Channel, channels } from "welkin";
import { atTime, minutesOf, shownTime, timeAt } from "./clock.ts";
import { input, make, part, select } from "./dom.ts";
import { gallery } from "./gallery.ts";
import type { Store } from "./store.ts";
import {
  clamp,
  groundOf,
  inOrbit,
  isInOrbit,
  onGround,
  type Quality,
  RADIANS,
  type View,
  viewOf,
  type Weather,
} from "./view.ts";

const PLACES: [string, number, number][] = [
  ["Svalbard", 78.22, 15.63],
  ["Reykjavík", 64.15, -21.94],
  ["London", 51.51, -0.13],
  ["New York", 40.71, -74.01],
  ["Tokyo", 35.68, 139.69],
  ["Cairo", 30.04, 31.24],
  ["Hawaii", 21.2, -157.9],
  ["Nairobi", -1.29, 36.82],
  ["Atacama", -24.6, -69.25],
  ["Sydney", -33.87, 151.21],
];

const WEATHERS: Record<Weather, string> = {
  clear: "Clear",
  fair: "Fair",
  broken: "Broken",
  overcast: "Overcast",
  fog: "Fog",
  rain: "Rain",
  storm: "Storm",
};

const CHANNELS: Record<Channel, [title: string, meaning: string]> = {
  rayleigh: ["Rayleigh scattering", "Sunlight scattered once by molecules: the blue of the sky."],
  mie: ["Mie scattering", "Sunlight scattered once by haze: the glow round the sun."],
  multiple: ["Multiple scattering", "Light scattered more than once, which fills in the twilight."],
  background: ["Background", "What the air lets through of the ground and the sun."],
  transmittance: ["Transmittance", "The share of light that gets through the air."],
  "cloud-opacity": ["Cloud opacity", "How much the clouds hide."],
  "cloud-shadow": ["Cloud shadows", "How much sunlight reaches the ground."],
  shafts: ["Light shafts", "What the clouds’ shadows take from the haze."],
  depth: ["Depth", "The distance to the ground."],
  normal: ["Normal", "Which way the ground faces."],
  albedo: ["Albedo", "The ground’s own colour."],
  "sun-direction": ["Sun direction", "The vector to the sun, as a colour."],
  "view-sun-angle": ["Angle from the sun", "How far each pixel is from the sun."],
};

function followTabs(): void {
  const tabs = [...part("tabs").querySelectorAll("button")];
  const open = (wanted?: HTMLElement) => {
    for (const tab of tabs) {
      tab.ariaExpanded = String(tab === wanted);
      part(tab.getAttribute("aria-controls") ?? "").hidden = tab !== wanted;
    }
    part("panel").hidden = !wanted;
  };
  const current = () => tabs.find((tab) => tab.ariaExpanded === "true");
  for (const tab of tabs) tab.onclick = () => open(tab === current() ? undefined : tab);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (part("panel").contains(document.activeElement)) current()?.focus();
    open();
  });
  open(matchMedia("(min-width: 900px)").matches ? tabs[0] : undefined);
}

/** A button that is pressed while `chosen`. */
function choice(
  store: Store,
  content: (Node | string)[],
  choose: () => void,
  chosen: (view: View) => boolean,
) {
  const button = make("button", { type: "button", onclick: choose }, ...content);
  store.follow((view) => {
    button.ariaPressed = String(chosen(view));
  });
  return button;
}

interface Slider {
  /** Undefined where the view leaves it to the weather. */
  get(view: View): number | undefined;
  set(value: number): Partial<View>;
  text(value: number): string;
}

function followSlider(store: Store, id: string, { get, set, text }: Slider): void {
  const slider = input(id);
  slider.oninput = () => store.change(set(slider.valueAsNumber));
  store.follow((view) => {
    const value = get(view);
    slider.value = value === undefined ? slider.defaultValue : String(value);
    slider.classList.toggle("unset", value === undefined);
    slider.ariaValueText = part(`${id}-value`).textContent = value === undefined ? "Auto" : text(value);
  });
}

function distanceText(metres: number): string {
  const [value, unit] = metres < 1000 ? [metres, "m"] : [metres / 1000, "km"];
  return `${value.toLocaleString("en", { maximumSignificantDigits: 2 })} ${unit}`;
}

function followScenes(store: Store): void {
  const buttons = gallery.map((preset) =>
    choice(
      store,
      [make("img", { loading: "lazy", alt: "", src: preset.picture }), make("span", {}, preset.title)],
      () => {
        const { quality, size, still } = store.view;
        store.replace({ ...viewOf(preset), quality, size, still });
      },
      (view) => view.scene === preset,
    ),
  );
  part("gallery").append(...buttons);
}

/** At the same time on its clock, with the preset's weather but not its ground or its planet. */
function movedTo(view: View, latitude: number, longitude: number): View {
  const weather = view.weather ?? view.scene?.scene.weather?.preset;
  const moved: View = { ...view, ...atTime(view, shownTime(view)), scene: undefined, weather, ev: 0 };
  moved.at = [latitude, longitude, view.at[2]];
  if (isInOrbit(view)) return { ...moved, ...inOrbit(moved) };
  moved.time = timeAt(moved, minutesOf(view, shownTime(view)));
  return { ...moved, ...onGround(moved) };
}

/** The camera tilts with the horizon as it climbs, until it faces the globe. */
function atHeight(view: View, height: number): Partial<View> {
  const dip = (metres: number) => Math.acos(1 / (1 + Math.max(metres, 0) / 6371e3)) / RADIANS;
  const tilt = (metres: number) => Math.min(dip(metres) + 32 * Math.sqrt(dip(metres) / 76), 108);
  const elevation = clamp(view.look[1] + tilt(view.at[2]) - tilt(height), -90, 90);
  return { at: [view.at[0], view.at[1], height], look: [view.look[0], elevation] };
}

function followPlace(store: Store): void {
  const buttons = PLACES.map(([name, latitude, longitude]) =>
    choice(
      store,
      [name],
      () => store.replace(movedTo(store.view, latitude, longitude)),
      ({ at }) => at[0] === latitude && at[1] === longitude,
    ),
  );
  part("places").append(...buttons);

  const fields = [input("latitude"), input("longitude")] as const;
  for (const [i, field] of fields.entries()) {
    field.onchange = () => {
      if (!fields.every((each) => each.reportValidity())) return;
      store.change({ at: [fields[0].valueAsNumber, fields[1].valueAsNumber, store.view.at[2]] }, true);
    };
    store.follow(({ at }) => {
      if (document.activeElement !== field) field.value = String(Number(at[i]?.toFixed(2)));
    });
  }
  followSlider(store, "height", {
    get: (view) => Math.log10(Math.max(view.at[2] - groundOf(view), 1)),
    set: (value) => atHeight(store.view, groundOf(store.view) + 10 ** value),
    text: (value) => distanceText(10 ** value),
  });
}

function followWeather(store: Store): void {
  const weatherOf = ({ weather, scene }: View) => {
    const { preset, cumulus } = scene?.scene.weather ?? {};
    return weather ?? preset ?? (cumulus ? undefined : "clear");
  };
  const buttons = Object.entries(WEATHERS).map(([name, title]) =>
    choice(
      store,
      [title],
      () =>
        store.change(
          { weather: name as Weather, cover: undefined, visibility: undefined, sky: undefined },
          true,
        ),
      (view) => weatherOf(view) === name,
    ),
  );
  part("weathers").append(...buttons);
  followSlider(store, "cover", {
    get: (view) => view.cover,
    set: (cover) => ({ cover }),
    text: (cover) => `${Math.round(100 * cover)}%`,
  });
  followSlider(store, "visibility", {
    get: (view) => {
      const km = view.visibility ?? (view.weather ? undefined : view.scene?.scene.weather?.visibility_km);
      return km && Math.log10(km);
    },
    set: (value) => ({ visibility: Number((10 ** value).toPrecision(2)) }),
    text: (value) => distanceText(1000 * 10 ** value),
  });
}

function followView(store: Store): void {
  const [channel, sky, quality] = [select("channel"), select("model"), select("quality")];
  channel.append(...Object.entries(CHANNELS).map(([value, [title]]) => make("option", { value }, title)));
  channel.onchange = () => store.change({ channel: channels.find((name) => name === channel.value) }, true);
  sky.onchange = () =>
    store.change({ sky: sky.value === "gradient" ? "gradient" : undefined, channel: undefined }, true);
  quality.onchange = () =>
    store.change({ quality: (quality.value || undefined) as Quality | undefined }, true);
  store.follow((view) => {
    channel.value = view.channel ?? "";
    channel.disabled = view.sky === "gradient";
    sky.value = view.sky ?? "physical";
    quality.value = view.quality ?? "";
    const offer = channel.disabled
      ? "Only the physical sky has channels."
      : "Or see one ingredient of its light at a time.";
    part("meaning").textContent = view.channel ? CHANNELS[view.channel][1] : offer;
  });
  followSlider(store, "ev", {
    get: (view) => view.ev,
    set: (ev) => ({ ev }),
    text: (ev) => `${ev.toLocaleString("en", { signDisplay: "exceptZero" })} EV`,
  });
  followSlider(store, "fov", {
    get: (view) => Math.log10(view.fov),
    set: (value) => ({ fov: 10 ** value }),
    text: (value) => `${Math.round(10 ** value)}°`,
  });
}

export function followPanels(store: Store): void {
  followTabs();
  for (const follow of [followScenes, followPlace, followWeather, followView]) follow(store);
}
