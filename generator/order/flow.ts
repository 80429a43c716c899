/**
 * A grammar as a graph of the characters that can come one after another, for asking what could follow a decision.
 * It may allow too much, never too little: a long repeat has no bounds here, and a rule whose caller is not known can
 * return to any.
 */
import type { CharSet } from "../grammar/model.js";
import { append, obtain } from "../support/maps.js";
import type { Measures } from "../terms/measure.js";
import { type ChoiceTerm, children, type RepeatTerm, type Term } from "../terms/terms.js";
import { hasWordCharacter, letterOf, marksIn, type Wording } from "./words.js";

export type FlowNode = ReadNode | SplitNode | CallNode | ReturnNode | EndNode;

export interface ReadNode {
  readonly kind: "read";
  readonly set: CharSet;
  readonly next: FlowNode;
  /** The codes of the punctuation in the set, and whether it has anything else. */
  readonly marks: readonly number[];
  readonly readsWords: boolean;
  /** Whether the character is a letter of a keyword. */
  readonly isSpelled: boolean;
  readonly isInRun: boolean;
  /** Set on the first letter of a keyword: the word in lower case, and the node after it. */
  readonly keyword: { readonly word: string; readonly next: FlowNode } | undefined;
}

interface SplitNode {
  readonly kind: "split";
  readonly options: FlowNode[];
}

export interface CallNode {
  readonly kind: "call";
  readonly production: number;
  readonly next: FlowNode;
  readonly isInRun: boolean;
}

interface ReturnNode {
  readonly kind: "return";
  readonly production: number;
}

/** The end of the input. */
interface EndNode {
  readonly kind: "end";
}

export const END_NODE: FlowNode = { kind: "end" };

/** A choice, or a repeat that can both go on and stop. One term may stand in several places, each with its nodes. */
export interface Decision {
  readonly term: ChoiceTerm | RepeatTerm;
  /** For each option the nodes that begin it. A repeat's options are one more turn, then stopping. */
  readonly options: FlowNode[][];
}

/** A repeat of a rule or a literal keeps its bounds up to here. */
const MOST_TURNS_KEPT = 8;

export class Flow {
  /** All but those within a run of text, which is never cut short. */
  readonly decisions: Map<Term, Decision> = new Map();
  private readonly measures: Measures;
  private readonly wording: Wording;
  private readonly entries = new Map<number, SplitNode>();
  private readonly returns = new Map<number, FlowNode[]>();
  private readonly kindsInSets = new Map<CharSet, Pick<ReadNode, "marks" | "readsWords">>();
  private readonly afterBoundary: ReadonlySet<FlowNode>;

  constructor(measures: Measures, wording: Wording, starts: readonly number[]) {
    this.measures = measures;
    this.wording = wording;
    for (const start of starts) append(this.returns, start, END_NODE);
    const roots = starts.map((start) => this.entryOf(start));
    const afterPunctuation: FlowNode[] = [];
    for (const [production, entry] of this.entries) {
      const { rule, body } = measures.productions[production]!;
      entry.options.push(this.build(body, { kind: "return", production }, rule.origin === "core", afterPunctuation));
    }
    this.afterBoundary = this.withoutReading([...roots, ...afterPunctuation]);
  }

  entryOf(production: number): SplitNode {
    return obtain(this.entries, production, () => ({ kind: "split", options: [] }));
  }

  /** Where a production returns to, over all its callers. */
  returnsOf(production: number): readonly FlowNode[] {
    return this.returns.get(production) ?? [];
  }

  /** Whether a word can start at a decision's option, or the character before it is always part of one. */
  canStartWord(option: readonly FlowNode[]): boolean {
    return option.some((node) => this.afterBoundary.has(node));
  }

  /** Nodes of their own for a term without references. */
  spell(term: Term, next: FlowNode): FlowNode {
    return this.build(term, next, true, []);
  }

  private withoutReading(starts: readonly FlowNode[]): Set<FlowNode> {
    const reached = new Set(starts);
    for (const node of reached) {
      if (node.kind === "split") for (const option of node.options) reached.add(option);
      if (node.kind === "call") reached.add(this.entryOf(node.production));
      if (node.kind === "return") for (const next of this.returnsOf(node.production)) reached.add(next);
    }
    return reached;
  }

  private build(term: Term, next: FlowNode, isInRun: boolean, afterPunctuation: FlowNode[]): FlowNode {
    const inner = (child: Term, after: FlowNode, inRun = isInRun): FlowNode =>
      this.build(child, after, inRun, afterPunctuation);
    const set = isInRun || term.kind !== "literal" ? this.textSet(term, isInRun) : undefined;
    if (set) return this.literal([set], next, { isInRun, spells: false }, afterPunctuation);
    switch (term.kind) {
      case "tag":
        return next;
      case "literal":
        return this.literal(term.chars, next, { isInRun, spells: !isInRun }, afterPunctuation);
      case "sequence":
        return term.items.reduceRight((after, item) => inner(item, after, isInRun || term.isText === true), next);
      case "reference":
        this.entryOf(term.rule);
        append(this.returns, term.rule, next);
        return { kind: "call", production: term.rule, next, isInRun };
      case "choice": {
        const options = term.items.map((item) => inner(item, next));
        if (!isInRun && options.length > 1) this.addDecision(term, options);
        return { kind: "split", options };
      }
      case "repeat": {
        const inRun = isInRun || this.wording.isRun(term);
        const turnOrStop = (turn: FlowNode): FlowNode[] => {
          if (!inRun && term.times === undefined) this.addDecision(term, [turn, next]);
          return [turn, next];
        };
        if (term.max <= MOST_TURNS_KEPT && !children(term.item).length) {
          let rest = next;
          for (let turns = term.max; turns > 0; turns--) {
            const turn = inner(term.item, rest, inRun);
            rest = turns > term.min ? { kind: "split", options: turnOrStop(turn) } : turn;
          }
          return rest;
        }
        if (term.max === 0) return next;
        const again: SplitNode = { kind: "split", options: [] };
        const turn = inner(term.item, term.max > 1 ? again : next, inRun);
        again.options.push(...(term.min < term.max ? turnOrStop(turn) : [turn, next]));
        return term.min > 0 ? turn : again;
      }
    }
  }

  /** A class of characters is one node, unless it is a choice of one-letter keywords such as `"s" / "m"`. */
  private textSet(term: Term, isInRun: boolean): CharSet | undefined {
    const set = this.measures.oneOf(term);
    const isCore = term.kind === "reference" && this.measures.productions[term.rule]!.rule.origin === "core";
    return set && (isInRun || isCore || !hasWordCharacter(set)) ? set : undefined;
  }

  private literal(
    chars: readonly CharSet[],
    after: FlowNode,
    { isInRun, spells }: { isInRun: boolean; spells: boolean },
    afterPunctuation: FlowNode[],
  ): FlowNode {
    const letters = chars.map((set) => (spells ? letterOf(set) : undefined));
    let next = after;
    let keyword = { word: "", next };
    for (let index = chars.length - 1; index >= 0; index--) {
      const [set, letter] = [chars[index]!, letters[index]];
      const { marks, readsWords } = obtain(this.kindsInSets, set, () => ({
        marks: marksIn(set),
        readsWords: hasWordCharacter(set),
      }));
      if (marks.length) afterPunctuation.push(next);
      if (letter !== undefined) keyword = { word: letter + keyword.word, next: keyword.next };
      const startsWord = letter !== undefined && letters[index - 1] === undefined;
      next = {
        kind: "read",
        set,
        next,
        marks,
        readsWords,
        isSpelled: letter !== undefined,
        isInRun,
        keyword: startsWord ? keyword : undefined,
      };
      if (letter === undefined) keyword = { word: "", next };
    }
    return next;
  }

  private addDecision(term: ChoiceTerm | RepeatTerm, options: readonly FlowNode[]): void {
    const decision = obtain(this.decisions, term, () => ({ term, options: options.map(() => []) }));
    for (const [index, option] of options.entries()) decision.options[index]!.push(option);
  }
}
