import { loops } from "./loops.js";
import { ASCII, type Table } from "./table.js";

/** Copying ASCII into bytes costs 60 ns and then next to nothing, so it pays for itself from about here. */
export const SMALLEST_WINDOW = 80;

export const FIRST_WINDOW = 1024;

interface WindowEncoder {
  encodeInto?(text: string, bytes: Uint8Array): { read?: number; written?: number };
}

let windowEncoder: WindowEncoder | undefined;

/** Gives the number of bytes to clear afterwards. */
export function fillWindow({ unitCells }: Table, text: string, from: number, to: number): number {
  const { window } = loops;
  const length = to - from;
  const { read, written = 0 } = length < SMALLEST_WINDOW ? {} : encodeIntoWindow(text, from, to);
  if (read !== length || written !== length) {
    for (let index = 0; index < length; index++) {
      const cell = unitCells[String.prototype.charCodeAt.call(text, from + index)]!;
      window[index] = cell > 0xff ? ASCII : cell;
    }
  }
  window[length] = ASCII;
  return Math.max(length, written);
}

/** Without a `TextEncoder` it writes nothing, which only costs time. */
function encodeIntoWindow(text: string, from: number, to: number): { read?: number; written?: number } {
  windowEncoder ??= new ((globalThis as { TextEncoder?: new () => object }).TextEncoder ?? Object)() as WindowEncoder;
  return windowEncoder.encodeInto?.(String.prototype.substring.call(text, from, to), loops.window) ?? {};
}

/** Input may be secret, so none is left behind. */
export function clearWindow(length: number): void {
  loops.window.fill(0, 0, length);
}
