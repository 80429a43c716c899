import { type Block, SectionCounter } from "./document.js";

/** What matters of a Markdown or HTML document, in its order. `at` is where it stands in the outermost file. */
export type Piece = { readonly at: number } & (
  | { readonly kind: "heading"; readonly depth: number; readonly title: string; readonly isCounted: boolean }
  | { readonly kind: "appendices" }
  | { readonly kind: "figure"; readonly block: Block }
);

/** A heading that numbers itself: "3.2 Syntax", "3. Syntax", "A.1. Rules", "A. Rules" or "Appendix A". */
const WRITTEN_NUMBER = /^(?:Appendix ([A-Z](?:\.\d+)*)\b|((?:\d+|[A-Z])(?:\.\d+)+|(?:\d+|[A-Z])(?=\.)))[.:]?(?:\s+|$)/;

export const hasWrittenNumber = (title: string): boolean => WRITTEN_NUMBER.test(title);

export const inOrder = (pieces: readonly Piece[]): Piece[] => pieces.toSorted((a, b) => a.at - b.at);

/** The pieces of an included file, placed where its include stands. */
export const movedTo = (at: number, pieces: readonly Piece[] = []): Piece[] =>
  pieces.map((piece) => ({ ...piece, at }));

/** The figures, each with the section that it is in. */
export function blocksOf(pieces: readonly Piece[]): Block[] {
  const counter = new SectionCounter();
  const blocks: Block[] = [];
  let section: Block["section"];
  for (const piece of pieces) {
    if (piece.kind === "figure") blocks.push({ ...piece.block, section });
    else if (piece.kind === "appendices") counter.startAppendices();
    else {
      const { depth, title, isCounted } = piece;
      const written = WRITTEN_NUMBER.exec(title);
      const counted = isCounted ? counter.next(depth) : undefined;
      if (written) section = { number: (written[1] ?? written[2])!, title: title.slice(written[0].length) };
      else section = counted ? { number: counted, title } : undefined;
    }
  }
  return blocks;
}
