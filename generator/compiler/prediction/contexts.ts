import { intersection } from "../../grammar/charset.js";
import { afterBoundary, afterCharacter, BLANK, WORD } from "../../runtime/preference.js";
import { append, obtain } from "../../support/maps.js";
import type { Network } from "../automata/network.js";
import { successors } from "../automata/nfa.js";
import { WORD_CHARACTERS } from "../terms/characters.js";

/** A node, with the entry of the rule that it is reached in. */
export interface Place {
  readonly entry: number;
  readonly node: number;
}

export interface Arrival extends Place {
  readonly treatment: number;
}

/** All that a builder may have behind it when it comes to a place, since it knows none of that. */
export interface Contexts {
  /** By tag, how it can be reached. */
  readonly arrivals: ReadonlyMap<number, readonly Arrival[]>;
  /** By entry, the calls of it. */
  readonly calls: ReadonlyMap<number, readonly Place[]>;
  /** The entries after which the input can end. */
  readonly starts: ReadonlySet<number>;
}

export function findContexts({ nodes, entries }: Network): Contexts {
  const starts = new Set(entries.values());
  const arrivals = new Map<number, Arrival[]>();
  const calls = new Map<number, Place[]>();
  const exits = new Map<number, number[]>();
  const reached = new Map<string, Arrival>();
  const reach = (entry: number, node: number, treatment: number): void => {
    obtain(reached, `${entry} ${node} ${treatment}`, () => ({ entry, node, treatment }));
  };
  const resume = ({ entry, node }: Place, treatment: number): void => {
    for (const next of successors(nodes[node]!)) reach(entry, next, treatment);
  };

  for (const start of starts) reach(start, start, 0);
  for (const arrival of reached.values()) {
    const { entry, treatment } = arrival;
    const node = nodes[arrival.node]!;
    if (node.kind === "tag") append(arrivals, node.tag, arrival);
    if (node.kind === "call") {
      const known = obtain(calls, node.entry, () => []);
      if (!known.some((call) => call.entry === entry && call.node === arrival.node)) known.push(arrival);
      reach(node.entry, node.entry, treatment);
      for (const after of exits.get(node.entry) ?? []) resume(arrival, after);
    } else if (node.kind === "finish") {
      append(exits, entry, treatment);
      for (const call of calls.get(entry) ?? []) resume(call, treatment);
    } else if (node.kind === "chars") {
      const inWords = intersection(node.set, WORD_CHARACTERS);
      if (inWords.length) resume(arrival, afterCharacter(treatment, WORD, node.isText));
      if (String(inWords) !== String(node.set)) resume(arrival, afterCharacter(treatment, BLANK, node.isText));
    } else {
      resume(arrival, node.kind === "boundary" ? afterBoundary(treatment, node.boundary) : treatment);
    }
  }
  return { arrivals, calls, starts };
}
