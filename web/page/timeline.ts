// The clock, the date and the slider through the day.

import { dayEvents } from "welkin";
import {
  atTime,
  clockText,
  DAY_MINUTES,
  dateText,
  elevationAt,
  localOf,
  MINUTE_MS,
  minutesOf,
  shownTime,
  timeAt,
} from "./clock.ts";
import { input, make, part, select } from "./dom.ts";
import type { Store } from "./store.ts";
import { clamp, placeOf, type View } from "./view.ts";

/** The track's colours, each above an elevation of the sun. */
const DAYLIGHTS: [number, string][] = [
  [20, "#8cc0f2"],
  [6, "#b9d2e6"],
  [0, "#f6c177"],
  [-5, "#d9775f"],
  [-11, "#4c4a86"],
  [-90, "#232a4a"],
];
const TRACK_STOPS = 72;
const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

function paintDay(view: View): void {
  const stops = Array.from({ length: TRACK_STOPS + 1 }, (_, i) => {
    const elevation = elevationAt(view, (i * (DAY_MINUTES - 1)) / TRACK_STOPS);
    return DAYLIGHTS.find(([above]) => elevation >= above)?.[1];
  });
  input("time").style.setProperty("--track", `linear-gradient(to right, ${stops.join()})`);

  const { sun, daylight } = dayEvents(placeOf(view), dateText(view));
  const mark = (kind: "rise" | "set", time?: Date) => {
    if (!time) return [];
    const share = minutesOf(view, time) / DAY_MINUTES;
    const className = `${kind} ${share < 0.5 ? "early" : "late"}`;
    const label = make("span", { className }, make("span", {}, `Sun${kind} `), clockText(view, time));
    label.style.setProperty("--at", String(share));
    return [label];
  };
  const polar = { crosses: "", polar_day: "Midnight sun", polar_night: "Polar night" }[daylight];
  part("events").replaceChildren(...mark("rise", sun.up), ...mark("set", sun.down), polar);
}

function followPlay(store: Store): void {
  const button = part("play");
  let frame: number | undefined;
  const step = (last: number) => {
    frame = requestAnimationFrame((now) => {
      // A hidden page, or one that has stalled, does not leap ahead.
      const elapsed = clamp(now - last, 0, 250) * Number(select("speed").value);
      store.change(atTime(store.view, new Date(shownTime(store.view).getTime() + elapsed)));
      step(now);
    });
  };
  const toggle = () => {
    const playing = button.classList.toggle("playing");
    button.ariaLabel = playing ? "Pause" : "Play";
    if (playing) step(performance.now());
    else if (frame !== undefined) cancelAnimationFrame(frame);
  };
  button.onclick = toggle;
  addEventListener("keydown", (event) => {
    if (event.key !== " " || (event.target !== document.body && event.target !== part("sky"))) return;
    event.preventDefault();
    toggle();
  });
}

export function followTimeline(store: Store): void {
  const [slider, date] = [input("time"), input("date")];
  slider.oninput = () => store.change(atTime(store.view, timeAt(store.view, slider.valueAsNumber)));
  date.onchange = () => {
    // A year is typed through several that are out of range.
    if (!date.validity.valid) return;
    const shift = date.valueAsNumber - Date.parse(dateText(store.view));
    store.change(atTime(store.view, new Date(shownTime(store.view).getTime() + shift)), true);
  };
  part("now").onclick = () =>
    store.change(atTime(store.view, new Date(Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS)), true);
  followPlay(store);

  let day = "";
  store.follow((view) => {
    const time = shownTime(view);
    slider.valueAsNumber = Math.floor(minutesOf(view, time));
    slider.ariaValueText = part("clock").textContent = clockText(view, time);
    part("utc").textContent = ` · ${time.toISOString().slice(11, 16)} UTC`;
    part("today").textContent = DATES.format(localOf(view, time));
    if (document.activeElement !== date) date.value = dateText(view);
    // It takes milliseconds, so a turning globe repaints it only now and then.
    const key = [dateText(view), Math.round(2 * view.at[0]), Math.round(view.at[1] / 10)].join();
    if (key !== day) paintDay(view);
    day = key;
  });
}
