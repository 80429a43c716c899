import type { Dfa } from "../automata/dfa.js";
import type { Machine, Machines } from "../automata/engines.js";
import type { Network } from "../automata/network.js";
import type { Rule } from "../grammar/model.js";
import { numberOf, obtain } from "../support/maps.js";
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
}

/** The recognizers go first, so that their tables hold nothing of the extractors' and a bundler can drop those. */
export function packMachines(recognizers: Machines, extractors: Machines, findsPrefixes: boolean): PackedMachines {
  const machines = [...recognizers.values(), ...extractors.values()];
  const packer = new RowPacker(machines.flatMap((machine) => (machine.kind === "general" ? [] : [machine.dfa])));
  return {
    recognizers: packGroup(packer, recognizers, findsPrefixes),
    extractors: packGroup(packer, extractors, findsPrefixes),
  };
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
