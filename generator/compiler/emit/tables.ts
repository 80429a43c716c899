import { isWithin } from "../../grammar/charset.js";
import { obtain } from "../../support/maps.js";
import { usesCount } from "../automata/dfa.js";
import type { Encoding } from "../compile/encoding.js";
import type { CompiledRule } from "../compile/program.js";
import { upperFirst } from "../shape/names.js";
import type { PackedMachine } from "../tables/machines.js";
import { quote } from "./escape.js";
import type { Emitter } from "./values.js";

export interface Member {
  readonly key: string;
  /** Empty for shorthand. */
  readonly value: string;
}

interface TableView {
  readonly name: string;
  readonly type: string;
  readonly strings: readonly Member[];
  /** The optional parts of the engine that it needs. */
  readonly needs: readonly Member[];
}

/** How a module's code names a machine: its engine, and the arguments that the engine's functions begin with. */
export interface MachineView {
  readonly engine: "table" | "general";
  readonly tables: string;
  /** The function that gives its verdict. */
  readonly accepts: string;
}

const takesMoreThanAscii = ({ recognizer: { machine } }: CompiledRule): boolean =>
  machine.kind === "general" || machine.dfa.some(({ edges }) => edges.some(({ set }) => !isWithin(set, [[0, 0x7f]])));

/** Collects the constants that hold a module's tables. */
export class TableWriter {
  private readonly emitter: Emitter;
  private readonly views = new Map<object, Map<Encoding, TableView>>();

  constructor(emitter: Emitter) {
    this.emitter = emitter;
  }

  add({ machine, tables, entry }: PackedMachine, encoding: Encoding, owner: string, role: string): MachineView {
    const { naming, program, runtime } = this.emitter;
    const looksAhead = tables === program.predictions?.table.tables;
    const isGeneral = machine.kind === "general";
    const needs = {
      encoding: encoding === "utf-8" && "utf8",
      takeEncoded: encoding === "utf-8" && !isGeneral && !looksAhead && "takeEncoded",
      cellBeyondAscii: looksAhead && program.rules.some(takesMoreThanAscii) && "cellBeyondAscii",
      brackets: machine.kind === "pushdown" && "brackets",
      effects: !isGeneral && usesCount(machine.dfa) && "counts",
    };
    const { name } = obtain(
      obtain(this.views, tables, () => new Map()),
      encoding,
      () => ({
        name: naming.constant(isGeneral ? `${role}Network` : owner + role),
        type: runtime.use(isGeneral ? "GeneralTables" : "PackedTable"),
        strings: Object.entries(tables).map(([key, text]) => ({ key, value: quote(text) })),
        needs: Object.entries(needs).flatMap(([key, value]) =>
          value ? { key, value: runtime.use(value) === key ? "" : runtime.use(value) } : [],
        ),
      }),
    );
    if (isGeneral) return { engine: "general", tables: `${name}, ${entry}`, accepts: "generalAccepts" };
    return {
      engine: "table",
      tables: name,
      accepts: Object.values(needs).some(Boolean) ? "tableAccepts" : "dfaAccepts",
    };
  }

  /** Gives the name of the table that builders look ahead with. */
  addPredictions(): string {
    const { predictions, rules } = this.emitter.program;
    return this.add(predictions!.table, rules[0]!.encoding, "", "predictions").tables;
  }

  /** A string that several tables have in common is written once, as a constant. */
  describe(): { shared: Member[]; tables: { name: string; type: string; members: Member[] }[] } {
    const views = [...this.views.values()].flatMap((byEncoding) => [...byEncoding.values()]);
    const uses = new Map<string, number>();
    for (const { value } of views.flatMap(({ strings }) => strings)) uses.set(value, (uses.get(value) ?? 0) + 1);
    const names = new Map<string, string>();
    const share = ({ key, value }: Member): Member => {
      if (uses.get(value) === 1) return { key, value };
      return { key, value: obtain(names, value, () => this.emitter.naming.constant(`common${upperFirst(key)}`)) };
    };
    const tables = views.map(({ name, type, strings, needs }) => ({
      name,
      type,
      members: [...strings.map(share), ...needs],
    }));
    return { tables, shared: [...names].map(([value, key]) => ({ key, value })) };
  }
}
