import type { ParseError } from "../../runtime/error.js";
import { describeExpected, nameCharacter, quoted, separatorAt } from "./browser/wording.js";

/** What stands at an error's offset and what could, as plain text in the page's words. */
export function mismatchInWords(
  text: string,
  { offset, expectedWords }: ParseError,
): { found: string; wanted: string } {
  const code = text.codePointAt(offset);
  const phrases = describeExpected(expectedWords).map(({ words, characters }) =>
    [words, ...(characters.length === 1 ? characters.map(quoted) : characters)].join(" ").trim(),
  );
  return {
    found: code === undefined ? "end of input" : nameCharacter(code),
    wanted:
      phrases.map((phrase, index) => separatorAt(index, phrases.length) + phrase).join("") ||
      "nothing: the rule cannot match",
  };
}
