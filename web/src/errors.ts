/** The base of all that Welkin throws. The message is one line, for a person. */
export class WelkinError extends Error {
  override name = "WelkinError";
}

/** The caller can mend this by asking for something else. The message names the key or field. */
export class InputError extends WelkinError {
  override name = "InputError";
}

/** The request was good, but the machine failed: no WebGPU, a lost device, a file that did not load. */
export class MachineError extends WelkinError {
  override name = "MachineError";
}
