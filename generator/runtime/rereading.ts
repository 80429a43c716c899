/**
 * To know that a match is the longest, a reader looks past it, and the next match reads that text again. With
 * `t = "a" [ *"a" "b" ]` and a run of `a`, every match would read to the end of the run.
 *
 * So in text that is read again, each scan notes its state at some checkpoints (Reps, "Maximal-munch tokenization in linear
 * time"). A scan that comes to one in a state that is noted there can stop: the earlier scan found no match from there
 * on, or this one would have started after it. A scan's checkpoints are the next multiple of each power of two. Scans that
 * start close together share nearly all of them, and only a few are ever kept, at the price of a factor log n in the rereading.
 */
import { BudgetError, budget } from "./budget.js";

/** Reading this many characters costs about as much as one checkpoint, so a shorter look ahead is simply repeated. */
const CHECKPOINT_SPACING = 32;

/** All offsets count from the start of the stream. */
export class Rereading {
  /** Where the scan in hand must next pause and call `isDeadEnd`. */
  checkpoint = Infinity;
  /** The furthest that a long look ahead has come, and how many characters all such have left to be read again. */
  private frontier = 0;
  private characters = 0;
  private readonly statesByCheckpoint = new Map<number, Set<string>>();

  /** A scan begins at `start`, after one that read as far as `reached`. */
  beginScan(start: number, reached: number): void {
    if (reached - start >= CHECKPOINT_SPACING) {
      this.frontier = Math.max(this.frontier, reached);
      this.characters += reached - start;
    } else if (this.frontier === 0) return;
    const { statesByCheckpoint } = this;
    for (const checkpoint of statesByCheckpoint.keys()) if (checkpoint <= start) statesByCheckpoint.delete(checkpoint);
    if (this.frontier <= start) this.frontier = 0;
    this.aimAt(start - (start % CHECKPOINT_SPACING) + CHECKPOINT_SPACING);
  }

  /** Takes the scan's state at the checkpoint, and moves on to the next. */
  isDeadEnd(state: string | undefined): boolean {
    // Scans that differ in a count or in their depth never meet, and only the budget ends those.
    const limit = budget.steps + budget.stepsPerCharacter * this.frontier;
    if (this.characters > limit) throw new BudgetError("steps", limit);
    const { checkpoint, statesByCheckpoint } = this;
    let spacing = CHECKPOINT_SPACING;
    while (checkpoint % (2 * spacing) === 0) spacing *= 2;
    this.aimAt(checkpoint + spacing);
    if (state === undefined) return false;
    const states = statesByCheckpoint.get(checkpoint) ?? new Set();
    if (states.has(state)) return true;
    statesByCheckpoint.set(checkpoint, states.add(state));
    return false;
  }

  private aimAt(checkpoint: number): void {
    this.checkpoint = checkpoint <= this.frontier ? checkpoint : Infinity;
  }
}
