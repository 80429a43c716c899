/** The line ends that a field may hold: any CRLF, or only one that a blank follows. Neither allows a bare CR or LF, or a NUL. */
export type LineEnds = "crlf" | "folds";

/** How many places of a text other software could take for the end of a line, beyond those allowed. */
export function strayLineEnds(text: string, allowed: LineEnds): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\r" && text[at + 1] === "\n") {
      at++;
      if (allowed === "folds" && text[at + 1] !== " " && text[at + 1] !== "\t") count++;
    } else if (char === "\r" || char === "\n" || char === "\0") count++;
  }
  return count;
}
