import { check, type View } from "./view.ts";

/** `cut`: the new view has nothing to do with the last. */
type Listener = (view: View, cut: boolean) => void;

/** The one view, which is always valid. */
export class Store {
  #view: View;
  readonly #listeners: Listener[] = [];

  constructor(view: View) {
    this.#view = view;
  }

  get view(): View {
    return this.#view;
  }

  /** Calls it now, and after each change. */
  follow(listener: Listener): void {
    this.#listeners.push(listener);
    listener(this.#view, true);
  }

  /** Both throw InputError, and then change nothing. */
  change(changes: Partial<View>, cut = false): void {
    this.replace({ ...this.#view, ...changes }, cut);
  }

  replace(view: View, cut = true): void {
    check(view);
    this.#view = view;
    for (const listener of this.#listeners) listener(view, cut);
  }
}
