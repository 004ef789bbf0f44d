// What the page tells its visitor. All of it is set as text, since some comes from the URL.

import { make, part } from "./dom.ts";

const MOST_LINES = 4;

/** Something was refused, and the page goes on. */
export function warn(title: string, lines: string[]): void {
  part("warning-title").textContent = title;
  part("warning-lines").replaceChildren(...lines.slice(0, MOST_LINES).map((line) => make("li", {}, line)));
  part("warning").hidden = false;
}

export function dismissWarning(): void {
  part("warning").hidden = true;
}

/** What is under way, or nothing. */
export function showStatus(text = ""): void {
  if (part("status").textContent !== text) part("status").textContent = text;
}

export interface Failure {
  title: string;
  advice: string;
  cause: string;
  retry: () => void;
}

/** There is no live sky, until this is called with nothing. */
export function showFailure(failure?: Failure): void {
  document.body.classList.toggle("failed", failure !== undefined);
  part("failure").hidden = !failure;
  part("sky").inert = failure !== undefined;
  if (!failure) return;
  showStatus();
  part("failure-title").textContent = failure.title;
  part("failure-advice").textContent = failure.advice;
  part("failure-cause").textContent = failure.cause;
  part("retry").onclick = failure.retry;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
