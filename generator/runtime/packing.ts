/**
 * Reads a table: lists of whole numbers, with a space between lists. A number's last digit is in base 79, counting
 * from "a" round through "~" and "0" to "`". Any before it are in base 12, from "#". Small numbers are thus letters,
 * which compress well beside code.
 */
export function unpack(text: string): number[][] {
  return text.split(" ").map((list) => {
    const numbers: number[] = [];
    for (let at = 0, high = 0; at < list.length; at++) {
      const code = list.charCodeAt(at);
      if (code < 48) high = high * 12 + code - 35;
      else {
        numbers.push(high * 79 + ((code + 61) % 79));
        high = 0;
      }
    }
    return numbers;
  });
}
