/**
 * To know that a match is the longest, a reader looks past it, and the next match reads that text again. With
 * `t = "a" [ *"a" "b" ]` and a run of `a`, every match would read to the end of the run.
 *
 * So in text that is read again, each scan notes its state at some checkpoints (Reps, "Maximal-munch tokenization in linear
 * time"). A scan that comes to one in a state that is noted there can stop: the earlier scan found no match from there
 * on, or this one would have started after it. A scan's checkpoints are the next multiple of each power of two. Scans that
 * start close together share nearly all of them, and only a few are ever kept, at the price of a factor log n in the rereading.
 *
 * Of the brackets that were open at a checkpoint, a note has only those that the scan went on to close. The others made no
 * difference to it, so scans of brackets that never close meet as well, though each is at another depth.
 */
import { BudgetError, budget } from "./budget.js";
import { LONGEST_STATE_KEY, type Matcher } from "./matcher.js";

/** Reading this many characters costs about as much as one checkpoint, so a shorter look ahead is simply repeated. */
const CHECKPOINT_SPACING = 32;

/** A scan as it was at a checkpoint. */
interface Passage {
  readonly checkpoint: number;
  readonly state: string;
  readonly height: number;
  /** Innermost first. */
  readonly innermost: readonly number[];
  /** How many of those it has closed since. */
  closed: number;
}

const keyOfPassage = ({ state, innermost }: Passage, closed: number): string =>
  `${state} ${innermost.slice(0, closed)}`;

/** All offsets count from the start of the stream. */
export class Rereading {
  /** Where the scan in hand must next pause and call `isDeadEnd`. */
  checkpoint = Infinity;
  /** The furthest that a long look ahead has come, and the steps that all such have taken in vain. */
  private frontier = 0;
  private steps = 0;
  /** Those of the scan in hand. */
  private readonly passages: Passage[] = [];
  /** The keys of earlier scans, by checkpoint and then by the brackets closed. */
  private readonly notes = new Map<number, Map<number, Set<string>>>();

  /** A scan begins at `start`. The matcher still has the one before, which read as far as `reached`. */
  beginScan(matcher: Matcher, start: number, reached: number): void {
    if (reached - start >= CHECKPOINT_SPACING) {
      this.frontier = Math.max(this.frontier, reached);
      this.steps += reached - start + (matcher.extraSteps ?? 0);
    } else if (this.frontier === 0) return;
    this.closeDownTo(matcher.scan?.lowest ?? 0);
    for (const passage of this.passages.splice(0)) this.note(passage);
    for (const checkpoint of this.notes.keys()) if (checkpoint <= start) this.notes.delete(checkpoint);
    if (this.frontier <= start) this.frontier = 0;
    this.aimAt(start - (start % CHECKPOINT_SPACING) + CHECKPOINT_SPACING);
  }

  /** Takes the scan's state at the checkpoint, and moves on to the next. */
  isDeadEnd(matcher: Matcher): boolean {
    // Scans that differ in a count, or in brackets that they do close, never meet, and only the budget ends those.
    const limit = budget.steps + budget.stepsPerCharacter * this.frontier;
    if (this.steps > limit) throw new BudgetError("steps", limit);
    const { checkpoint } = this;
    let spacing = CHECKPOINT_SPACING;
    while (checkpoint % (2 * spacing) === 0) spacing *= 2;
    this.aimAt(checkpoint + spacing);

    const state = matcher.stateKey();
    if (state === undefined) return false;
    const { scan } = matcher;
    const { stack = [], height = 0, lowest = 0 } = scan ?? {};
    this.closeDownTo(lowest);
    if (scan) scan.lowest = height;
    const innermost = [...stack.slice(Math.max(height - LONGEST_STATE_KEY, 0), height)].reverse();
    const passage = { checkpoint, state, height, innermost, closed: 0 };
    for (const [closed, keys] of this.notes.get(checkpoint) ?? []) {
      if (!keys.has(keyOfPassage(passage, closed))) continue;
      this.closeDownTo(height - closed);
      return true;
    }
    this.passages.push(passage);
    return false;
  }

  private closeDownTo(height: number): void {
    for (const passage of this.passages) passage.closed = Math.max(passage.closed, passage.height - height);
  }

  private note(passage: Passage): void {
    const { checkpoint, closed, innermost } = passage;
    if (closed > innermost.length) return;
    const byClosed = this.notes.get(checkpoint) ?? new Map<number, Set<string>>();
    const keys = byClosed.get(closed) ?? new Set();
    this.notes.set(checkpoint, byClosed.set(closed, keys.add(keyOfPassage(passage, closed))));
  }

  private aimAt(checkpoint: number): void {
    this.checkpoint = checkpoint <= this.frontier ? checkpoint : Infinity;
  }
}
