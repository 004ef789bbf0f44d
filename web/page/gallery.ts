// The scenes of the manual's gallery, from their own files.

import type { Scene } from "welkin";

const files = import.meta.glob<Scene & { terrain?: unknown; version?: number }>(
  "../../examples/{broken-sunset,crepuscular-rays,fair-cumulus,storm,crescent,milky-way,totality,mars,clouded-globe,full-disk,orbital-sunrise,night-side,moon-shadow}.toml",
  { eager: true, import: "default" },
);
const pictures = import.meta.glob<string>(
  "../../docs/images/{broken-sunset,crepuscular-rays,fair-cumulus,storm,crescent,milky-way,totality,mars-day,clouded-globe,full-disk,orbital-sunrise,night-side,moon-shadow}.jpg",
  { eager: true, import: "default" },
);

export interface Preset {
  name: string;
  title: string;
  picture: string;
  scene: Scene;
}

function preset(name: string, title: string, picture = name): Preset {
  // The package draws no terrain.
  const { terrain: _terrain, version: _version, ...scene } = files[`../../examples/${name}.toml`] ?? {};
  return { name, title, scene, picture: pictures[`../../docs/images/${picture}.jpg`] ?? "" };
}

export const opening = preset("broken-sunset", "Sunset at sea");

export const gallery = [
  opening,
  preset("crepuscular-rays", "Sunbeams"),
  preset("fair-cumulus", "Fair weather"),
  preset("clouded-globe", "Weather from orbit"),
  preset("milky-way", "The Milky Way"),
  preset("orbital-sunrise", "Orbital sunrise"),
  preset("crescent", "Moon and Venus"),
  preset("storm", "Thunderstorm"),
  preset("night-side", "Europe by night"),
  preset("totality", "Total eclipse"),
  preset("moon-shadow", "The moon’s shadow"),
  preset("full-disk", "The whole Earth"),
  preset("mars", "Mars", "mars-day"),
];
