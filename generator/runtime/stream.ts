import { byteMismatchError, errorAt, type ParseError } from "./error.js";
import { type Chunk, Inbox } from "./inbox.js";
import type { Matcher, Matching } from "./matcher.js";
import { octetsOfString, withOctets } from "./octets.js";
import { completeOrThrow } from "./refusal.js";
import { Rereading } from "./rereading.js";

export interface ReaderOptions {
  /** The longest that one match may be, in the units of an offset. The default is 4,194,304. */
  readonly maxLength?: number | undefined;
}

/** Reads matches that stand back to back, from input that comes in chunks. */
export interface Reader<Value> {
  /** Adds input: a string, or bytes of UTF-8. It may be cut anywhere. */
  push(chunk: string | Uint8Array): void;
  /**
   * The next longest match, as soon as no more input could lengthen it, and undefined until then.
   *
   * @throws {ParseError} once nothing can match, with an offset from the start of the stream.
   */
  read(): Value | undefined;
  /** Like `read`, but first takes as many chunks as the match needs. It gives undefined once they end between matches. */
  readFrom(chunks: AsyncIterator<string | Uint8Array>): Promise<Value | undefined>;
  /** Says that no more input will come. `read` then gives what is left, or throws if that is unfinished. */
  end(): void;
  /** Hands over the input that no match has taken: as bytes if any were pushed, and otherwise as a string. */
  rest(): string | Uint8Array;
}

const DEFAULT_MAX_LENGTH = 4_194_304;

/** No value yet. A converter may give undefined, so that will not do. */
const NOT_YET: unique symbol = /* @__PURE__ */ Symbol();

export class ChunkReader<Value> implements Reader<Value> {
  private readonly matching: Matching<Value>;
  private readonly matcher: Matcher;
  private readonly givesOctets: boolean;
  private readonly maxLength: number;
  private readonly inbox: Inbox;
  /** The piece of text in hand, and how much of it has been taken. */
  private piece = "";
  private at = 0;
  /** What the matcher has taken of the match in hand, and where that starts in the stream. */
  private taken = "";
  private origin = 0;
  private rereading = new Rereading();
  /** Whether the matcher was stopped where an earlier scan shows that it would find no more. */
  private isAtDeadEnd = false;
  private hasEnded = false;
  private failure: unknown;

  constructor(matching: Matching<Value>, givesOctets: boolean, { maxLength = DEFAULT_MAX_LENGTH }: ReaderOptions = {}) {
    if (!(maxLength >= 1)) throw new RangeError("maxLength must be at least 1");
    this.matching = matching;
    this.matcher = matching.newMatcher();
    this.givesOctets = givesOctets;
    this.maxLength = Math.floor(maxLength);
    this.inbox = new Inbox(givesOctets, matching.folding?.withWholeCharacters);
    this.matcher.restart(0);
  }

  push(chunk: Chunk): void {
    if (this.hasEnded) throw new Error("Cannot push after the end");
    this.inbox.push(chunk);
  }

  read(): Value | undefined {
    const value = this.next();
    return value === NOT_YET ? undefined : value;
  }

  async readFrom(chunks: AsyncIterator<Chunk>): Promise<Value | undefined> {
    for (;;) {
      const value = this.next();
      if (value !== NOT_YET) return value;
      if (this.hasEnded) return undefined;
      const chunk = await chunks.next();
      if (chunk.done) this.end();
      else this.push(chunk.value);
    }
  }

  end(): void {
    this.hasEnded = true;
    this.inbox.end();
  }

  rest(): Chunk {
    this.beginAfresh();
    this.putPieceBack();
    this.failure = undefined;
    return this.inbox.takeRest();
  }

  async *valuesIn(chunks: AsyncIterable<Chunk> | Iterable<Chunk>): AsyncGenerator<Value, void, undefined> {
    for await (const chunk of chunks) {
      this.push(chunk);
      for (let value = this.next(); value !== NOT_YET; value = this.next()) yield value;
    }
    this.end();
    for (let value = this.next(); value !== NOT_YET; value = this.next()) yield value;
  }

  private next(): Value | typeof NOT_YET {
    if (this.failure) throw this.failure;
    const { matcher, matching } = this;
    let cursor: ReturnType<Matcher["longest"]>;
    try {
      if (!this.takeAllOfMatch()) {
        matcher.pause?.();
        return NOT_YET;
      }
      cursor = matcher.longest(this.taken);
      if (!cursor && this.isAtDeadEnd) {
        // The error lies further on.
        this.beginAfresh();
        return this.next();
      }
      if (!cursor && this.isEmptyButForMark()) {
        this.beginMatchAt(this.taken.length);
        return NOT_YET;
      }
      if (!cursor) throw this.mismatch();
    } catch (error) {
      this.failure = error;
      throw error;
    }
    if (this.givesOctets) withOctets(cursor, octetsOfString(cursor.input.slice(0, cursor.end)));
    const { origin, taken } = this;
    this.beginMatchAt(matching.folding?.offsetAsGiven(taken, cursor.end) ?? cursor.end);
    return completeOrThrow(cursor, matching.build, matching.rule, origin, taken, matching.folding?.offsetAsGiven);
  }

  /** Feeds the matcher, and tells whether it has had all that could belong to the match. */
  private takeAllOfMatch(): boolean {
    const { matcher, inbox, maxLength, rereading, origin } = this;
    for (;;) {
      const { piece, at } = this;
      if (at < piece.length) {
        const room = Math.min(maxLength + 1, rereading.checkpoint - origin) - this.taken.length;
        // Without the `| 0`, V8 passes a boxed number, since a checkpoint may be Infinity.
        const to = Math.min(piece.length, at + room) | 0;
        this.at = matcher.feed(piece, at, to);
        this.taken += piece.slice(at, this.at);
        if (this.taken.length > maxLength) throw this.errorAt(maxLength, `more than maxLength (${maxLength})`);
        if (this.at < to) return true;
        if (origin + this.taken.length >= rereading.checkpoint && rereading.isDeadEnd(matcher)) {
          this.isAtDeadEnd = true;
          matcher.stop?.();
          return true;
        }
        if (this.at < piece.length) continue;
      }
      this.piece = inbox.takePiece() ?? "";
      this.at = 0;
      if (this.piece) continue;
      return inbox.isBlocked || (this.hasEnded ? this.hasTakenText() : this.taken !== "" && !matcher.canContinue());
    }
  }

  /** Folds after the last match begin no other. */
  private hasTakenText(): boolean {
    return (this.matching.folding?.offsetAsGiven(this.taken, 0) ?? 0) < this.taken.length;
  }

  /** An editor may save an empty file with a byte-order mark. */
  private isEmptyButForMark(): boolean {
    const mark = this.givesOctets ? "\xEF\xBB\xBF" : "\uFEFF";
    return this.origin === 0 && this.taken === mark && this.hasEnded && !this.piece && !this.inbox.isBlocked;
  }

  /** Drops the first `length` characters that were taken, and will read the others again. */
  private beginMatchAt(length: number): void {
    const spare = this.taken.length - length;
    if (spare <= this.at) this.at -= spare;
    else {
      this.putPieceBack();
      this.inbox.putBack(this.taken.slice(length));
    }
    this.origin += length;
    this.rereading.beginScan(this.matcher, this.origin, this.origin + spare);
    this.isAtDeadEnd = false;
    this.taken = "";
    this.matcher.release();
    this.matcher.restart(0);
  }

  /** Begins the match in hand again, with nothing known of the text ahead. */
  private beginAfresh(): void {
    this.beginMatchAt(0);
    this.rereading = new Rereading();
  }

  private putPieceBack(): void {
    this.inbox.putBack(this.piece.slice(this.at));
    this.piece = "";
    this.at = 0;
  }

  private mismatch(): ParseError {
    const { matcher, taken, piece, at } = this;
    if (!piece && this.inbox.isBlocked) return this.errorAt(taken.length, "bytes that are not UTF-8");
    const { rule, withWords } = this.matching;
    const [text, mismatch] = [taken + piece.slice(at, at + 2), matcher.mismatch()];
    return byteMismatchError(rule, text, withWords?.(text, mismatch) ?? mismatch, this.origin);
  }

  private errorAt(offset: number, problem: string): ParseError {
    return errorAt(this.matching.rule, this.taken, { offset, part: undefined, expected: [] }, this.origin, problem);
  }
}
