import type { Machine } from "../automata/engines.js";
import type { Network } from "../runtime/network.js";
import type { Automaton } from "../runtime/table.js";
import { AutomatonPacker } from "./automaton.js";
import { type NetworkTables, packNetwork } from "./network.js";

/** A machine, with its tables as the runtime reads them. */
export type Packed =
  | { readonly kind: "automaton"; readonly machine: Machine; readonly tables: Automaton }
  | { readonly kind: "network"; readonly machine: Machine; readonly tables: Network; readonly entry: number };

/** Packs groups of machines in turn. A group's tables hold nothing of a later group's, so a bundler can drop those. */
export function packMachines(groups: readonly (readonly Machine[])[]): Packed[][] {
  const packer = new AutomatonPacker(
    groups.flat().flatMap((machine) => (machine.kind === "table" ? [machine.dfa] : [])),
  );
  return groups.map((machines) => {
    const rows = machines.map((machine) => (machine.kind === "table" ? packer.rowsOf([machine.dfa]) : ""));
    const common = packer.common();
    let shared: NetworkTables | undefined;
    return machines.map((machine, index) => {
      if (machine.kind === "table") return { kind: "automaton", machine, tables: { ...common, rows: rows[index]! } };
      shared ??= packNetwork(machine.network);
      return { kind: "network", machine, tables: shared.packed, entry: shared.entries.get(machine.entry)! };
    });
  });
}
