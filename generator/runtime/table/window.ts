import { copyAscii } from "../bytes.js";
import { textAt } from "../strings.js";
import { loops } from "./loops.js";
import { ASCII } from "./table.js";

/** Copying ASCII into bytes costs 60 ns and then next to nothing, so it pays for itself from about here. */
export const SMALLEST_WINDOW = 80;

/** Whether the window now holds the span. */
export function fillWindow(text: string, from: number, to: number): boolean {
  const isAscii = copyAscii(textAt(text, from, to), loops.window);
  if (isAscii) loops.window[to - from] = ASCII;
  return isAscii;
}

/** Input may be secret, so none is left behind. */
export function clearWindow(length?: number): void {
  loops.window.fill(0, 0, length);
}
