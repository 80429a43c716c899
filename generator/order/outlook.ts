import { has } from "../grammar/charset.js";
import { append, obtain } from "../support/maps.js";
import type { CallNode, Flow, FlowNode, ReadNode } from "./flow.js";
import { HYPHEN, hasWordCharacter, PUNCTUATION } from "./words.js";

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
}

type ReadPlace = Place & { readonly node: ReadNode };

/** A larger outlook is taken to be empty, so that nothing is concluded from it. */
const MOST_PLACES = 3000;

const PUNCTUATION_CODES = PUNCTUATION.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, step) => first + step),
);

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
    const key = String([...new Set(starts.map(({ id }) => id))].sort((a, b) => a - b));
    return obtain(this.known, key, () => new Outlook(this, this.known.size, this.close(starts)));
  }

  place(node: FlowNode, stack: Stack): Place {
    return obtain(stack.places, node, () => ({ id: this.placeCount++, node, stack, visit: 0 }));
  }

  after({ node, stack }: ReadPlace): Place {
    return this.place(node.next, stack);
  }

  /** The places that read or end, reached without reading or by reading only what `passes`. */
  close(starts: readonly Place[], passes?: (place: ReadPlace) => boolean): Place[] {
    const visit = ++this.visits;
    const found: Place[] = [];
    const pending = [...starts];
    for (let place = pending.pop(); place; place = pending.pop()) {
      if (place.visit === visit) continue;
      place.visit = visit;
      const { node, stack } = place;
      if (node.kind === "split") {
        for (const option of node.options) pending.push(this.place(option, stack));
      } else if (node.kind === "call") {
        pending.push(this.place(this.flow.entryOf(node.production), this.push(stack, node)));
      } else if (node.kind !== "return") {
        if (found.push(place) > MOST_PLACES) return [];
        if (node.kind === "read" && passes?.(place as ReadPlace)) pending.push(this.after(place as ReadPlace));
      } else if (stack.call) {
        pending.push(this.place(stack.call.next, stack.outer!));
      } else {
        for (const next of this.flow.returnsOf(node.production)) pending.push(this.place(next, stack));
      }
    }
    return found;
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

/** All the places where some readings could be, and what they could do with the next mark or word. */
export class Outlook {
  readonly id: number;
  readonly canEnd: boolean;
  readonly readers: readonly ReadPlace[];
  private readonly outlooks: Outlooks;
  private readonly onward = new Map<number, Outlook | undefined>();
  private spelled: Map<string, Outlook> | undefined;
  private text: { readonly outlook: Outlook | undefined } | undefined;
  private marks: readonly number[] | undefined;

  constructor(outlooks: Outlooks, id: number, places: readonly Place[]) {
    this.outlooks = outlooks;
    this.id = id;
    this.canEnd = places.some(({ node }) => node.kind === "end");
    this.readers = places.filter((place): place is ReadPlace => place.node.kind === "read");
  }

  /** The codes of the punctuation that can come next. */
  get punctuation(): readonly number[] {
    if (!this.marks) {
      const sets = [...new Set(this.readers.map(({ node }) => node.set))];
      this.marks = PUNCTUATION_CODES.filter((code) => sets.some((set) => has(set, code)));
    }
    return this.marks;
  }

  get canEndWord(): boolean {
    return this.canEnd || this.punctuation.length > 0;
  }

  /** Whether a hyphen could come next as the grammar's own punctuation, rather than as more text. */
  get spellsHyphen(): boolean {
    return this.readers.some(({ node, stack }) => has(node.set, HYPHEN) && !node.isInRun && !stack.isInRun);
  }

  after(code: number): Outlook | undefined {
    return obtain(this.onward, code, () => {
      const readers = this.readers.filter(({ node }) => has(node.set, code));
      return readers.length ? this.outlooks.of(readers.map((place) => this.outlooks.after(place))) : undefined;
    });
  }

  /** By each keyword that can come next as a whole word, the outlook after it. */
  get keywords(): ReadonlyMap<string, Outlook> {
    if (!this.spelled) {
      const byWord = new Map<string, Place[]>();
      for (const { node, stack } of this.readers.filter(spells)) {
        if (node.keyword) append(byWord, node.keyword.word, this.outlooks.place(node.keyword.next, stack));
      }
      const outlooks = [...byWord].map(([word, places]) => [word, this.outlooks.of(places)] as const);
      this.spelled = new Map(outlooks.filter(([, outlook]) => outlook.canEndWord));
    }
    return this.spelled;
  }

  /** The outlook after a whole word that is at least in part arbitrary text. */
  get afterText(): Outlook | undefined {
    if (!this.text) {
      const { outlooks } = this;
      const readsWord = (place: Place): place is ReadPlace =>
        place.node.kind === "read" && hasWordCharacter(place.node.set);
      const firsts = outlooks
        .close(this.readers, spells)
        .filter(readsWord)
        .filter((place) => !spells(place));
      const lasts = outlooks.close(
        firsts.map((place) => outlooks.after(place)),
        readsWord,
      );
      const outlook = outlooks.of(lasts);
      this.text = { outlook: outlook.canEndWord ? outlook : undefined };
    }
    return this.text.outlook;
  }

  /** Whether this very word can come next, in lower or in upper case. */
  takes(word: string): boolean {
    return [word, word.toUpperCase()].some((form) => {
      let outlook: Outlook | undefined = this;
      for (const letter of form) outlook = outlook?.after(letter.codePointAt(0)!);
      return outlook?.canEndWord;
    });
  }
}
