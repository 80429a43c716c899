/** Copying ASCII into bytes costs 60 ns and then next to nothing, so it pays for itself from about here. */
export const SMALLEST_WINDOW = 128;

export const FIRST_WINDOW = 1024;
export const LARGEST_WINDOW = 4096;

/** The stretch of input being scanned, if it is ASCII. No other code runs meanwhile, so every scan can share it. */
export const windowBytes: Uint8Array = /* @__PURE__ */ new Uint8Array(LARGEST_WINDOW);

interface WindowEncoder {
  encodeInto?(text: string, bytes: Uint8Array): { read?: number; written?: number };
}

let windowEncoder: WindowEncoder | undefined;

/** Whether the window now holds the stretch. Without a `TextEncoder` it never does, which only costs time. */
export function fillWindow(text: string, from: number, to: number): boolean {
  windowEncoder ??= new ((globalThis as { TextEncoder?: new () => object }).TextEncoder ?? Object)() as WindowEncoder;
  const done = windowEncoder.encodeInto?.(String.prototype.substring.call(text, from, to), windowBytes);
  if (done?.read === to - from && done.written === to - from) return true;
  clearWindow(done?.written ?? 0);
  return false;
}

/** Input may be secret, so none is left behind. */
export function clearWindow(length: number): void {
  windowBytes.fill(0, 0, length);
}
