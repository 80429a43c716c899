/** The size of a new buffer of integers. */
export const SMALL_BUFFER = 256;

/** A buffer is kept for the next call only up to this size, 1 MB. */
const LARGEST_KEPT = 262_144;

/** A copy with room for `size` integers, and as many again. */
export function grown(buffer: Int32Array, size: number): Int32Array {
  const larger = new Int32Array(size * 2);
  larger.set(buffer);
  return larger;
}

/** Whether a buffer holds so much memory that it should be let go after the call that needed it. */
export function tooLargeToKeep(buffer: Int32Array): boolean {
  return buffer.length > LARGEST_KEPT;
}
