import type { Machine, Machines } from "../automata/engines.js";
import type { Rule } from "../grammar/model.js";
import type { Network } from "../runtime/network.js";
import type { Automaton } from "../runtime/table.js";
import { AutomatonPacker } from "./automaton.js";
import { type NetworkTables, packNetwork } from "./network.js";

/** The machine of a rule, with its tables as the runtime reads them. */
export type Packed = { readonly owner: Rule; readonly machine: Machine } & (
  | { readonly kind: "automaton"; readonly tables: Automaton }
  | { readonly kind: "network"; readonly tables: Network; readonly entry: number }
);

export interface PackedMachines {
  readonly recognizers: ReadonlyMap<Rule, Packed>;
  readonly extractors: ReadonlyMap<Rule, Packed>;
}

/** The recognizers go first, so that their tables hold nothing of the extractors' and a bundler can drop those. */
export function packMachines(recognizers: Machines, extractors: Machines): PackedMachines {
  const machines = [...recognizers.values(), ...extractors.values()];
  const packer = new AutomatonPacker(machines.flatMap((machine) => (machine.kind === "table" ? [machine.dfa] : [])));
  return { recognizers: packGroup(packer, recognizers), extractors: packGroup(packer, extractors) };
}

function packGroup(packer: AutomatonPacker, machines: Machines): Map<Rule, Packed> {
  const rows = [...machines.values()].map((machine) => (machine.kind === "table" ? packer.rowsOf([machine.dfa]) : ""));
  const common = packer.common();
  let network: NetworkTables | undefined;
  return new Map(
    [...machines].map(([owner, machine], index): [Rule, Packed] => {
      if (machine.kind === "table") {
        return [owner, { owner, machine, kind: "automaton", tables: { ...common, rows: rows[index]! } }];
      }
      network ??= packNetwork(machine.network);
      return [
        owner,
        { owner, machine, kind: "network", tables: network.packed, entry: network.entries.get(machine.entry)! },
      ];
    }),
  );
}
