/**
 * Reads a table: lists of whole numbers, with a space between lists. A number is written in base 32, most
 * significant digit first; its last digit counts from "]" and any before it from ";".
 */
export function unpack(text: string): number[][] {
  return text.split(" ").map((list) => {
    const numbers: number[] = [];
    for (let at = 0, value = 0; at < list.length; at++) {
      const code = list.charCodeAt(at);
      if (code < 93) value = (value + code - 59) * 32;
      else {
        numbers.push(value + code - 93);
        value = 0;
      }
    }
    return numbers;
  });
}
