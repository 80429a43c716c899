import type { Source } from "../../grammar/syntax/source.js";
import { type Block, splitLines } from "./document.js";

/** Gathers the text that some markup would print, with the place in the source of each character. */
export class Printout {
  text = "";
  private readonly offsets: number[] = [];

  constructor(private readonly source: Source) {}

  copy(start: number, end: number): void {
    this.text += this.source.text.slice(start, end);
    for (let offset = start; offset < end; offset++) this.offsets.push(offset);
  }

  /** Adds text that stands for the markup at `offset`. */
  insert(words: string, offset: number): void {
    this.text += words;
    for (let index = 0; index < words.length; index++) this.offsets.push(offset);
  }

  toBlock(): Block {
    const offsets = [...this.offsets, (this.offsets.at(-1) ?? -1) + 1];
    return { source: this.source, lines: splitLines(this.text), offsets };
  }
}

/** An included file, as the text of a figure. */
export const blockOfFile = (source: Source): Block => ({ source, lines: splitLines(source.text) });
