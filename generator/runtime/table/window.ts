import { loops } from "./loops.js";
import { ASCII } from "./table.js";

/** Copying ASCII into bytes costs 60 ns and then next to nothing, so it pays for itself from about here. */
export const SMALLEST_WINDOW = 80;

interface WindowEncoder {
  encodeInto?(text: string, bytes: Uint8Array): { read?: number; written?: number };
}

let windowEncoder: WindowEncoder | undefined;

/** Whether the window now holds the span. Without a `TextEncoder` it never does, which only costs time. */
export function fillWindow(text: string, from: number, to: number): boolean {
  windowEncoder ??= new ((globalThis as { TextEncoder?: new () => object }).TextEncoder ?? Object)() as WindowEncoder;
  const length = to - from;
  const done = windowEncoder.encodeInto?.(String.prototype.substring.call(text, from, to), loops.window);
  const isAscii = done?.read === length && done.written === length;
  if (isAscii) loops.window[length] = ASCII;
  else clearWindow();
  return isAscii;
}

/** Input may be secret, so none is left behind. */
export function clearWindow(length?: number): void {
  loops.window.fill(0, 0, length);
}
