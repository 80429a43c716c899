/**
 * Finds the longest match in one piece of text by backtracking, which on everyday input is several times faster than
 * a chart. The search goes on past each match until no reading is left. Readings come in order of preference, so the
 * first to end at a position is the first parse of that much.
 */
import { budget } from "../budget.js";
import type { Cursor } from "../cursor.js";
import { backtrack, type Seeking } from "./backtrack.js";
import { IntList } from "./memory.js";
import type { Search } from "./search.js";

/** Input is loaded in blocks that grow from this size, so that little beyond the match is looked at. */
const FIRST_BLOCK = 64;

export function loadBlock(search: Search, piece: string, from: number, to: number): number {
  return search.load(piece, from, Math.min(to, from + FIRST_BLOCK + (search.length >> 1)));
}

export class Seeker implements Seeking {
  /** The position at which the longest match ends, and the furthest that any reading came. */
  end = -1;
  reach = 0;
  readonly search: Search;
  private readonly marks: IntList;
  private piece = "";
  private loaded = 0;
  private to = 0;

  constructor(search: Search) {
    this.search = search;
    this.marks = new IntList(search.memory);
  }

  /** Whether the piece has a match that no further input could lengthen. The search must have no input yet. */
  settles(entry: number, piece: string, from: number, to: number): boolean {
    this.piece = piece;
    this.loaded = from;
    this.to = to;
    this.end = -1;
    this.search.guardReach = 0;
    try {
      return (
        this.loadMore() && backtrack(this.search, entry, budget.backtracking, Infinity, this) === false && this.end >= 0
      );
    } finally {
      this.piece = "";
    }
  }

  loadMore(): boolean {
    const { search } = this;
    if (this.loaded >= this.to) return false;
    this.loaded = loadBlock(search, this.piece, this.loaded, this.to);
    search.columns.items[search.length] = search.network.anyColumn;
    return true;
  }

  noteMatch(at: number): void {
    const { search } = this;
    if (at <= this.end || search.characterStart(at) !== at) return;
    this.end = at;
    const { items, length } = search.marks;
    const kept = this.marks.reserve(length);
    for (let index = 0; index < length; index++) kept[index] = items[index]!;
    this.marks.length = length;
    search.steps += length >> 3;
  }

  /** Undefined if a guard looked past the match, since the parse must not depend on what follows. */
  toCursor(text: string): Cursor | undefined {
    const { search, end } = this;
    return search.guardReach > end ? undefined : search.toCursor(text, this.marks, end);
  }
}
