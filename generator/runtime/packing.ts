/** A number's last digit is one of the 79 characters from "0" to "~". */
export const LAST_DIGITS = 79;
export const FIRST_LAST_DIGIT = 48;

/** Last digits count from "a" and wrap round, so that small numbers are letters, which compress well beside code. */
export const LAST_DIGIT_ZERO = 97;

/** Any digits before the last are among the 12 characters from "#" to ".". */
export const LEADING_DIGITS = 12;
export const FIRST_LEADING_DIGIT = 35;

/** Reads a list of whole numbers: `"ab$c"` is `[0, 1, 81]`. */
export function unpackList(list: string): number[] {
  const numbers: number[] = [];
  let leading = 0;
  for (let at = 0; at < list.length; at++) {
    const code = list.charCodeAt(at);
    if (code < FIRST_LAST_DIGIT) {
      leading = leading * LEADING_DIGITS + code - FIRST_LEADING_DIGIT;
    } else {
      numbers.push(leading * LAST_DIGITS + ((code + (LAST_DIGITS - LAST_DIGIT_ZERO)) % LAST_DIGITS));
      leading = 0;
    }
  }
  return numbers;
}

/** Reads lists that have a space between them. */
export const unpack = (text: string): number[][] => text.split(" ").map(unpackList);

/** Jumps 1, 2, 3, 4... go by 0, -1, +1, -2... */
export const distanceOf = (jump: number): number => (jump % 2 ? jump : -jump) >> 1;
