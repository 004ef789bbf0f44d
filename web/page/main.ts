import { InputError, init } from "welkin";
import { queryOf, readQuery } from "./address.ts";
import { atTime, shownTime } from "./clock.ts";
import { element, part } from "./dom.ts";
import { opening } from "./gallery.ts";
import { facesGlobe, followGestures } from "./gestures.ts";
import { dismissWarning, messageOf, showFailure, warn } from "./notices.ts";
import { Painter } from "./painter.ts";
import { followPanels } from "./panels.ts";
import { Store } from "./store.ts";
import { followTimeline } from "./timeline.ts";
import { inOrbit, isInOrbit, onGround, sunOf, type View, wrapDegrees } from "./view.ts";

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_MS = 400;
const POINTS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

function captionOf(view: View): string {
  const [latitude, longitude] = [view.at[0], wrapDegrees(view.at[1], -180)];
  const degrees = (angle: number, sides: string) =>
    `${Math.abs(angle).toFixed(1)}° ${sides[angle < 0 ? 1 : 0]}`;
  const place = `${degrees(latitude, "NS")}, ${degrees(longitude, "EW")}`;
  if (facesGlobe(view)) return `Above ${place}`;
  const facing = `${place} · facing ${POINTS[Math.round(wrapDegrees(view.look[0]) / 45) % POINTS.length]}`;
  const sun = sunOf(view)[1];
  return view.day === undefined
    ? `${facing} · sun ${Math.abs(sun).toFixed(1)}° ${sun < 0 ? "down" : "up"}`
    : facing;
}

function followStage(store: Store): void {
  part("travel").onclick = () => {
    const view = { ...store.view, ...atTime(store.view, shownTime(store.view)) };
    store.replace({ ...view, ...(isInOrbit(view) ? onGround(view) : inOrbit(view)) });
  };
  store.follow((view, cut) => {
    if (!cut) document.body.classList.add("touched");
    part("travel-text").textContent = isInOrbit(view) ? "Land" : "To orbit";
    part("caption").textContent = captionOf(view);
    part("hint").textContent = facesGlobe(view) ? "Drag to turn the globe" : "Drag to look round";
  });
}

function readAddress(): View {
  const { view, problems } = readQuery(location.search);
  if (problems.length > 0) warn("Part of this link was left out", problems);
  else dismissWarning();
  return view;
}

function followAddress(store: Store): void {
  let written = store.view;
  let latest = written;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const write = () => {
    clearTimeout(timer);
    timer = undefined;
    if (latest !== written) history.replaceState(null, "", queryOf(latest));
    written = latest;
  };
  store.follow((view, cut) => {
    // The back button undoes a leap, but not each step of a drag.
    if (cut && view !== written) {
      write();
      history.pushState(null, "", queryOf(view));
      written = view;
    }
    latest = view;
    timer ??= setTimeout(write, ADDRESS_MS);
  });
  addEventListener("popstate", () => {
    written = readAddress();
    store.replace(written);
  });
  const say = (copied: boolean) => {
    part("share-text").textContent = copied ? "Copied" : "Copy link";
    part("share-text").classList.toggle("said", copied);
  };
  part("share").onclick = async () => {
    write();
    try {
      await navigator.clipboard.writeText(location.href);
      say(true);
      setTimeout(say, 2000, false);
    } catch {
      warn("The browser did not let the page copy", ["The address bar has the link to this view."]);
    }
  };
}

async function main(): Promise<void> {
  const poster = element("poster", HTMLImageElement);
  try {
    await init();
  } catch (error) {
    poster.src = opening.picture;
    const advice = "Check the connection. The page also needs a browser with WebAssembly and WebGPU.";
    return showFailure({
      title: "Welkin did not load",
      advice,
      cause: messageOf(error),
      retry: () => location.reload(),
    });
  }
  const view = readAddress();
  poster.src = (view.scene ?? opening).picture;
  part("dismiss").onclick = dismissWarning;
  // A control asked for a view that the library refuses.
  addEventListener("error", (event) => {
    if (!(event.error instanceof InputError)) return;
    event.preventDefault();
    warn("That cannot be shown", [event.error.message]);
  });

  const store = new Store(view);
  const canvas = element("sky", HTMLCanvasElement);
  followGestures(canvas, store);
  for (const follow of [followStage, followTimeline, followPanels, followAddress]) follow(store);
  await new Painter(canvas, store).start();
}

main();
