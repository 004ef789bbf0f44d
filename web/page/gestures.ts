// Looking round and turning the globe, by pointer, touch and keyboard.

import type { Store } from "./store.ts";
import { clamp, RADIANS, type View, verticalFov, wrapDegrees } from "./view.ts";

const EARTH_RADIUS_M = 6371e3;
const NARROWEST_DEG = 1;
const WIDEST_DEG = 120;
const KEY_PIXELS = 40;
const KEY_ZOOM = 1.15;

export const facesGlobe = (view: View) => view.at[2] > 1000e3 && view.look[1] < -80;

/** The picture follows a pointer that moves right and down by so many pixels. */
function dragged(view: View, canvas: HTMLElement, right: number, down: number): Partial<View> {
  const degrees = verticalFov(view, [canvas.clientWidth, canvas.clientHeight]) / canvas.clientHeight;
  const [azimuth, elevation] = view.look;
  if (!facesGlobe(view))
    return { look: [wrapDegrees(azimuth - right * degrees), clamp(elevation + down * degrees, -90, 90)] };
  const [latitude, longitude, height] = view.at;
  const arc = (degrees * height) / EARTH_RADIUS_M;
  const [cos, sin] = [Math.cos(azimuth * RADIANS), Math.sin(azimuth * RADIANS)];
  const east = (arc * (down * sin - right * cos)) / Math.max(Math.cos(latitude * RADIANS), 0.3);
  return {
    at: [
      clamp(latitude + arc * (down * cos + right * sin), -89, 89),
      wrapDegrees(longitude + east, -180),
      height,
    ],
  };
}

export function followGestures(canvas: HTMLElement, store: Store): void {
  const drag = (right: number, down: number) => store.change(dragged(store.view, canvas, right, down));
  const zoom = (factor: number) =>
    store.change({ fov: clamp(store.view.fov / factor, NARROWEST_DEG, WIDEST_DEG) });

  const pointers = new Map<number, PointerEvent>();
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (!other) return drag(event.clientX - before.clientX, event.clientY - before.clientY);
    const span = (from: PointerEvent) =>
      Math.max(Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY), 1);
    zoom(span(event) / span(before));
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
      // A trackpad's pinch comes as a slow wheel with the control key.
      zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.0015), -0.4, 0.4)));
    },
    { passive: false },
  );

  const keys = new Map([
    ["ArrowLeft", () => drag(KEY_PIXELS, 0)],
    ["ArrowRight", () => drag(-KEY_PIXELS, 0)],
    ["ArrowUp", () => drag(0, KEY_PIXELS)],
    ["ArrowDown", () => drag(0, -KEY_PIXELS)],
    ["+", () => zoom(KEY_ZOOM)],
    ["=", () => zoom(KEY_ZOOM)],
    ["-", () => zoom(1 / KEY_ZOOM)],
  ]);
  addEventListener("keydown", (event) => {
    const action = keys.get(event.key);
    const forSky = event.target === canvas || event.target === document.body;
    if (!action || !forSky || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
