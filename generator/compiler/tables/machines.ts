import type { Rule } from "../../grammar/model.js";
import { numberOf, obtain } from "../../support/maps.js";
import { type Dfa, plainState, type State, type Step } from "../automata/dfa.js";
import type { Machine, Machines } from "../automata/engines.js";
import type { Network } from "../automata/network.js";
import { type NetworkTables, packNetwork } from "./network.js";
import { pack } from "./pack.js";
import { RowPacker } from "./rows.js";

/** A machine, with its tables as the runtime's `PackedTable` or `PackedNetwork` has them. */
export interface PackedMachine {
  readonly machine: Machine;
  /** The rules that share a network share this object. */
  readonly tables: Readonly<Record<string, string>>;
  /** In a network, the node at which the rule starts. */
  readonly entry: number | undefined;
}

export interface PackedMachines {
  readonly recognizers: ReadonlyMap<Rule, PackedMachine>;
  readonly extractors: ReadonlyMap<Rule, PackedMachine>;
  readonly predictions: PackedPredictions | undefined;
}

/** The automata that builders look ahead with, as one table, and the state in which each starts. */
export interface PackedPredictions {
  readonly table: PackedMachine;
  readonly starts: ReadonlyMap<Dfa, number>;
}

/** The recognizers go first, so that their tables hold nothing of the extractors' and a bundler can drop those. */
export function packMachines(
  recognizers: Machines,
  extractors: Machines,
  findsPrefixes: boolean,
  lookaheads: readonly Dfa[] = [],
): PackedMachines {
  const machines = [...recognizers.values(), ...extractors.values()];
  const dfas = machines.flatMap((machine) => (machine.kind === "general" ? [] : [machine.dfa]));
  const packer = new RowPacker([...dfas, ...lookaheads]);
  const packedRecognizers = packGroup(packer, recognizers, findsPrefixes);
  const { dfa, starts } = joinLookaheads(lookaheads);
  const rows = packer.rowsOf(dfa);
  const packedExtractors = packGroup(packer, extractors, findsPrefixes);
  const { alphabet, labels } = packer.common();
  const table: PackedMachine = { machine: { kind: "dfa", dfa }, tables: { alphabet, labels, rows }, entry: undefined };
  return {
    recognizers: packedRecognizers,
    extractors: packedExtractors,
    predictions: dfa.length ? { table, starts } : undefined,
  };
}

/** The runtime numbers states from 1, and stops in state 0. */
function joinLookaheads(lookaheads: readonly Dfa[]): { dfa: Dfa; starts: Map<Dfa, number> } {
  const starts = new Map<Dfa, number>();
  const dfa: State[] = [];
  for (const lookahead of lookaheads) {
    const base = dfa.length;
    const moved = <Some extends Step>(step: Some): Some => ({
      ...step,
      target: step.action?.prediction?.isLast ? -1 : base + step.target,
    });
    starts.set(lookahead, base + 1);
    for (const { edges, end } of lookahead) dfa.push(plainState(edges.map(moved), end && moved(end)));
  }
  return { dfa, starts };
}

function packGroup(packer: RowPacker, machines: Machines, findsPrefixes: boolean): Map<Rule, PackedMachine> {
  const rows = [...machines.values()].map((machine) => (machine.kind === "general" ? "" : packer.rowsOf(machine.dfa)));
  const common = packer.common();
  const networks = new Map<Network, NetworkTables>();
  return new Map(
    [...machines].map(([rule, machine], index): [Rule, PackedMachine] => {
      if (machine.kind !== "general") {
        return [
          rule,
          { machine, tables: { ...common, rows: rows[index]!, ...packParts(machine.dfa) }, entry: undefined },
        ];
      }
      const { packed, entries } = obtain(networks, machine.network, () => packNetwork(machine.network, findsPrefixes));
      return [
        rule,
        { machine, tables: packed as unknown as PackedMachine["tables"], entry: entries.get(machine.entry) },
      ];
    }),
  );
}

function packParts(dfa: Dfa): { partNames: string; parts: string } | undefined {
  const names = new Map<string, number>();
  const numbers = dfa.map(({ part }) => (part ? numberOf(names, part) + 1 : 0));
  return names.size ? { partNames: [...names.keys()].join(" "), parts: pack([numbers]) } : undefined;
}
