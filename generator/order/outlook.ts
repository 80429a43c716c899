import { union } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { append, obtain } from "../support/maps.js";
import type { CallNode, Flow, FlowNode, ReadNode } from "./flow.js";

/** The calls made since a decision, which are known exactly. */
interface Stack {
  readonly call: CallNode | undefined;
  readonly outer: Stack | undefined;
  readonly isInRun: boolean;
  readonly inner: Map<CallNode, Stack>;
  readonly places: Map<FlowNode, Place>;
}

interface Place {
  readonly id: number;
  readonly node: FlowNode;
  readonly stack: Stack;
  /** The last closure that reached it. */
  visit: number;
  /** The places one step on. */
  onward: readonly Place[] | undefined;
}

type ReadPlace = Place & { readonly node: ReadNode };

/** A larger outlook is taken to be empty, so that nothing is concluded from it. */
const MOST_PLACES = 3000;

const reads = (place: Place): place is ReadPlace => place.node.kind === "read";

const isInRun = ({ node, stack }: ReadPlace): boolean => node.isInRun || stack.isInRun;

const spells = ({ node, stack }: ReadPlace): boolean => node.isSpelled && !stack.isInRun;

/** Makes outlooks, and one object for those that are the same. */
export class Outlooks {
  private readonly flow: Flow;
  private readonly known = new Map<string, Outlook>();
  private readonly unknownCallers = this.stackOf(undefined, undefined);
  private placeCount = 0;
  private visits = 0;

  constructor(flow: Flow) {
    this.flow = flow;
  }

  at(nodes: readonly FlowNode[]): Outlook {
    return this.of(nodes.map((node) => this.place(node, this.unknownCallers)));
  }

  of(starts: readonly Place[]): Outlook {
    const key = new Int32Array(starts.map(({ id }) => id)).sort().join();
    return obtain(this.known, key, () => new Outlook(this, this.known.size, starts));
  }

  place(node: FlowNode, stack: Stack): Place {
    let place = stack.places.get(node);
    if (!place) {
      place = { id: this.placeCount++, node, stack, visit: 0, onward: undefined };
      stack.places.set(node, place);
    }
    return place;
  }

  after(place: ReadPlace): Place {
    return this.onwardFrom(place)[0]!;
  }

  /** The places that read or end, reached without reading or by reading only what `passes`. */
  close(starts: readonly Place[], passes?: (place: ReadPlace) => boolean): Place[] {
    const visit = ++this.visits;
    const found: Place[] = [];
    const pending = [...starts];
    for (let place = pending.pop(); place; place = pending.pop()) {
      if (place.visit === visit) continue;
      place.visit = visit;
      const stops = place.node.kind === "read" || place.node.kind === "end";
      if (stops && found.push(place) > MOST_PLACES) return [];
      if (!stops || (reads(place) && passes?.(place))) for (const next of this.onwardFrom(place)) pending.push(next);
    }
    return found;
  }

  private onwardFrom(place: Place): readonly Place[] {
    place.onward ??= this.findOnward(place);
    return place.onward;
  }

  private findOnward({ node, stack }: Place): Place[] {
    switch (node.kind) {
      case "read":
        return [this.place(node.next, stack)];
      case "split":
        return node.options.map((option) => this.place(option, stack));
      case "call":
        return [this.place(this.flow.entryOf(node.production), this.push(stack, node))];
      case "return":
        if (stack.call) return [this.place(stack.call.next, stack.outer!)];
        return this.flow.returnsOf(node.production).map((next) => this.place(next, stack));
      case "end":
        return [];
    }
  }

  /** Recursion forgets the calls before it, which keeps the stacks finite. */
  private push(stack: Stack, call: CallNode): Stack {
    return obtain(stack.inner, call, () => {
      for (let outer = stack; outer.call; outer = outer.outer!) {
        if (outer.call === call) return this.push(this.unknownCallers, call);
      }
      return this.stackOf(call, stack);
    });
  }

  private stackOf(call: CallNode | undefined, outer: Stack | undefined): Stack {
    return { call, outer, isInRun: Boolean(call?.isInRun || outer?.isInRun), inner: new Map(), places: new Map() };
  }
}

/** What could follow a whole word that is at least in part arbitrary text. */
export interface AfterText {
  readonly outlook: Outlook;
  /** The characters that such a word can have. */
  readonly letters: CharSet;
}

/** What some readings could do next. */
interface Prospects {
  readonly canEnd: boolean;
  /** By the code of each mark that can come next, the places that read it. */
  readonly markReaders: Map<number, ReadPlace[]>;
  readonly wordReaders: ReadPlace[];
}

function prospectsAt(places: readonly Place[]): Prospects {
  const readers = places.filter(reads);
  const markReaders = new Map<number, ReadPlace[]>();
  for (const place of readers) for (const code of place.node.marks) append(markReaders, code, place);
  const wordReaders = readers.filter(({ node }) => node.readsWords);
  return { canEnd: places.some(({ node }) => node.kind === "end"), markReaders, wordReaders };
}

/** All the places where some readings could be, and what they could do with the next mark or word. */
export class Outlook {
  readonly id: number;
  private readonly outlooks: Outlooks;
  private readonly starts: readonly Place[];
  private knownProspects: Prospects | undefined;
  private readonly afterMarks = new Map<number, Outlook>();
  private spelled: Map<string, Place[]> | undefined;
  private readonly afterKeywords = new Map<string, Outlook | undefined>();
  private text: { readonly after: AfterText | undefined } | undefined;

  constructor(outlooks: Outlooks, id: number, starts: readonly Place[]) {
    this.outlooks = outlooks;
    this.id = id;
    this.starts = starts;
  }

  /** Most outlooks are only ever compared, so this waits until it is needed. */
  private get prospects(): Prospects {
    this.knownProspects ??= prospectsAt(this.outlooks.close(this.starts));
    return this.knownProspects;
  }

  get canEnd(): boolean {
    return this.prospects.canEnd;
  }

  /** The codes of the punctuation that can come next. */
  get marks(): number[] {
    return [...this.prospects.markReaders.keys()];
  }

  get canEndWord(): boolean {
    return this.canEnd || this.prospects.markReaders.size > 0;
  }

  takesMark(code: number): boolean {
    return this.prospects.markReaders.has(code);
  }

  /** Whether the mark could be the grammar's own punctuation. */
  spellsMark(code: number): boolean {
    return this.prospects.markReaders.get(code)?.some((place) => !isInRun(place)) ?? false;
  }

  /** Whether the mark could be part of a run of text. */
  runsOverMark(code: number): boolean {
    return this.prospects.markReaders.get(code)?.some(isInRun) ?? false;
  }

  afterMark(code: number): Outlook | undefined {
    const readers = this.prospects.markReaders.get(code);
    return (
      readers &&
      obtain(this.afterMarks, code, () => this.outlooks.of(readers.map((place) => this.outlooks.after(place))))
    );
  }

  /** The keywords that can come next, in lower case. Some may turn out to be only the start of a word. */
  get keywords(): Iterable<string> {
    return this.placesAfterKeywords.keys();
  }

  /** Undefined unless the keyword can come next as a whole word. */
  afterKeyword(word: string): Outlook | undefined {
    const places = this.placesAfterKeywords.get(word);
    if (!places) return undefined;
    return obtain(this.afterKeywords, word, () => {
      const outlook = this.outlooks.of(places);
      return outlook.canEndWord ? outlook : undefined;
    });
  }

  get afterText(): AfterText | undefined {
    this.text ??= { after: this.readText() };
    return this.text.after;
  }

  private get placesAfterKeywords(): Map<string, Place[]> {
    if (!this.spelled) {
      this.spelled = new Map();
      for (const { node, stack } of this.prospects.wordReaders.filter(spells)) {
        if (node.keyword) append(this.spelled, node.keyword.word, this.outlooks.place(node.keyword.next, stack));
      }
    }
    return this.spelled;
  }

  private readText(): AfterText | undefined {
    const { outlooks } = this;
    const readsWords = (place: Place): place is ReadPlace => reads(place) && place.node.readsWords;
    const firsts = this.prospects.wordReaders.filter((place) => !spells(place));
    const places = outlooks.close(
      firsts.map((place) => outlooks.after(place)),
      readsWords,
    );
    const outlook = outlooks.of(places.filter((place) => !reads(place) || place.node.marks.length > 0));
    const sets = new Set(
      [...firsts, ...places.filter(readsWords).filter((place) => !spells(place))].map(({ node }) => node.set),
    );
    return outlook.canEndWord ? { outlook, letters: union([...sets]) } : undefined;
  }
}
