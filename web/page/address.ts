// A view as the query of a URL, which names only what differs from its preset.

import { channels, InputError, parseTime } from "welkin";
import { gallery, opening } from "./gallery.ts";
import { check, type View, viewOf } from "./view.ts";

const LARGEST_SIDE = 4096;

interface Codec<Value> {
  /** Throws InputError. Ranges and choices are left to the library. */
  read(text: string): Value;
  write(value: Value): string;
}

function refuse(wanted: string): never {
  throw new InputError(`it must be ${wanted}`);
}

function readNumbers(text: string, separator: string, counts: number[], wanted: string): number[] {
  const numbers = text.split(separator).map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  return counts.includes(numbers.length) && numbers.every(Number.isFinite) ? numbers : refuse(wanted);
}

const short = (value: number) => String(Number(value.toFixed(4)));

const number: Codec<number> = {
  read: (text) => readNumbers(text, ",", [1], "a number")[0] ?? 0,
  write: short,
};

const bearing: Codec<readonly [number, number]> = {
  read: (text) =>
    readNumbers(text, ",", [2], "an azimuth and an elevation, such as 270,10") as [number, number],
  write: (pair) => pair.map(short).join(),
};

const word = <Word extends string>(): Codec<Word> => ({ read: (text) => text as Word, write: String });

type Field = Exclude<keyof View, "scene">;

const codecs: { [Name in Field]-?: Codec<NonNullable<View[Name]>> } = {
  at: {
    read(text) {
      const [latitude = 0, longitude = 0, height = 2] = readNumbers(
        text,
        ",",
        [2, 3],
        "a latitude, a longitude and perhaps a height, such as 46.56,7.96,2000",
      );
      return [latitude, longitude, height];
    },
    write: (at) => at.map(short).join(),
  },
  // A query's + is read as a space.
  time: {
    read: (text) => parseTime(text.replace(/ (?=\d\d:?\d\d$)/, "+")),
    write: (time) => time.toISOString().replace(/\.\d+/, ""),
  },
  sun: bearing,
  day: number,
  look: bearing,
  fov: number,
  weather: word(),
  cover: number,
  visibility: number,
  ev: number,
  channel: {
    read: (text) => channels.find((name) => name === text) ?? refuse(`one of ${channels.join(", ")}`),
    write: String,
  },
  sky: word(),
  tonemap: word(),
  quality: word(),
  size: {
    read(text) {
      const wanted = `a width and a height of at most ${LARGEST_SIDE}, such as 640x360`;
      const size = readNumbers(text, "x", [2], wanted) as [number, number];
      return Math.max(...size) <= LARGEST_SIDE ? size : refuse(wanted);
    },
    write: (size) => size.join("x"),
  },
  still: { read: (text) => text === "1" || refuse("1"), write: () => "1" },
};

const fields = Object.keys(codecs) as Field[];

function written(view: View, field: Field): string | undefined {
  const value = view[field];
  return value === undefined ? undefined : (codecs[field] as Codec<unknown>).write(value);
}

export function queryOf(view: View): string {
  const base = viewOf(view.scene);
  // A time brings the real sun with it.
  const timed = written(view, "time") !== written(base, "time") || (base.sun && !view.sun);
  const query = new URLSearchParams(view.scene && { scene: view.scene.name });
  for (const field of fields) {
    const text = written(view, field);
    const needed = text !== written(base, field) || (timed && (field === "time" || field === "sun"));
    if (text !== undefined && needed) query.set(field, text);
  }
  // Without any, the page would open with its own.
  if (query.size === 0) query.set("at", codecs.at.write(view.at));
  return `?${query}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/** What is wrong is left out, and said in `problems`. */
export function readQuery(search: string): { view: View; problems: string[] } {
  const query = new URLSearchParams(search);
  const problems: string[] = [];
  const complain = (name: string, why: string) => {
    const given = `${name}=${query.get(name)}`;
    problems.push(`“${given.length > 60 ? `${given.slice(0, 60)}…` : given}”: ${why}.`);
  };

  const preset = gallery.find(({ name }) => name === query.get("scene"));
  if (query.has("scene") && !preset) complain("scene", "the gallery has no such scene");
  let view = viewOf(preset);
  let understood = preset !== undefined;
  for (const field of fields) {
    const text = query.get(field);
    if (text === null) continue;
    try {
      const next = {
        ...view,
        ...(field === "time" && { sun: undefined }),
        [field]: codecs[field].read(text),
      };
      check(next);
      view = next;
      understood = true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complain(field, error.message);
    }
  }
  // Other sites add parameters of their own to links, so unknown ones are no fault.
  return { view: understood ? view : viewOf(opening), problems };
}
