/** Undoes what the publication of an RFC does to code: the markers around it, and the folding of its long lines. */
import type { Block, Line } from "./document.js";

const CODE_BEGINS = /^<CODE BEGINS>(\s*file\s+"[^"]*")?\s*/;
const FILE_NAME = /^file\s+"[^"]*"$/;
const CODE_ENDS = "<CODE ENDS>";

/** RFC 8792, sections 7.1.1 and 8.1.1. With two backslashes, the second starts the line that carries on. */
const FOLDING_NOTE = /NOTE: '(\\\\?)' line wrapping per RFC 8792/;
const CAPTION = /^Figure \d+\b/;

export const isFolded = (text: string): boolean => FOLDING_NOTE.test(text);

export const unpacked = (block: Block): Block => ({ ...block, lines: withoutCodeMarkers(unfolded(block.lines)) });

function withoutCodeMarkers(lines: readonly Line[]): Line[] {
  const kept: Line[] = [];
  let followsMarker = false;
  for (const line of lines) {
    const from = CODE_BEGINS.exec(line.text)?.[0].length ?? 0;
    const rest = line.text.slice(from);
    const text = rest.endsWith(CODE_ENDS) ? rest.slice(0, -CODE_ENDS.length).trimEnd() : rest;
    if (text === "" || (followsMarker && FILE_NAME.test(text))) followsMarker = true;
    else {
      const code = from === 0 ? { ...line, text } : { text, start: line.start + from, indent: line.indent };
      kept.push({ ...code, gap: followsMarker ? "blank" : line.gap });
      followsMarker = false;
    }
  }
  return kept;
}

/** The note holds to the end of its block or, in a section of plain text, to its figure's caption. */
function unfolded(lines: readonly Line[]): Line[] {
  const whole: Line[] = [];
  let strategy: string | undefined;
  let pieces: Line[] = [];
  lines.forEach((line, index) => {
    const note = FOLDING_NOTE.exec(line.text);
    if (note || CAPTION.test(line.text)) strategy = note?.[1];
    if (note) return;
    const skipped = pieces.length > 0 && strategy === "\\\\" ? 1 : 0;
    const next = lines[index + 1];
    const goesOn = next && next.gap !== "blank" && (strategy === "\\" || (strategy && next.text.startsWith("\\")));
    const isCut = goesOn && line.text.endsWith("\\");
    pieces.push({ ...line, text: line.text.slice(skipped, isCut ? -1 : undefined), start: line.start + skipped });
    if (isCut) return;
    whole.push(pieces.length === 1 ? line : joined(pieces));
    pieces = [];
  });
  return whole;
}

function joined(pieces: readonly Line[]): Line {
  const positions = pieces.flatMap(({ text, start }) => Array.from({ length: text.length }, (_, at) => start + at));
  const last = pieces.at(-1)!;
  positions.push(last.start + last.text.length);
  return { ...pieces[0]!, text: pieces.map(({ text }) => text).join(""), positions };
}
