import type { Assignment, Block, Builder, Instruction } from "../builders/model.js";
import type { Sign } from "../builders/signs.js";
import { type Field, unconverted, type Variant } from "../shape/model.js";
import { claimName } from "../shape/names.js";
import { obtain } from "../support/maps.js";
import { quote } from "./escape.js";
import { describeForm, type FormCode } from "./forms.js";
import { fieldType, kindLiteral, spellingsOf } from "./types.js";
import {
  describeObject,
  type Emitter,
  type PropertyView,
  textCode,
  textValue,
  type Value,
  withConverters,
} from "./values.js";

/** One of these is set. */
interface StatementView {
  readonly code?: string;
  /** With `code`: the type that the value which it assigns is asserted to have. */
  readonly asserted?: string;
  readonly variable?: { readonly name: string; readonly type: string; readonly isAssigned?: boolean };
  readonly returns?: readonly PropertyView[];
  /** With `returns`: whether the object gets a line for each property. */
  readonly isLong?: boolean;
  readonly repeats?: { readonly test: string; readonly body: readonly StatementView[] };
  readonly branches?: {
    readonly test: string;
    readonly ifTrue: readonly StatementView[];
    readonly ifFalse: readonly StatementView[];
  };
  readonly selects?: { readonly subject: string; readonly cases: readonly CaseView[] };
}

interface CaseView {
  /** Undefined for the default. */
  readonly label: string | undefined;
  readonly body: readonly StatementView[];
  readonly breaks: boolean;
}

export interface BuilderView {
  readonly name: string;
  readonly type: string;
  readonly usesCursor: boolean;
  readonly body: readonly StatementView[];
}

/** What is known on one way through a builder. */
interface Path {
  /** By field, whether its variable certainly has a value. */
  readonly variables: ReadonlyMap<Field, "certain" | "perhaps">;
  /** Undefined until it is decided. If that happens on ways that have joined again, those that `kind` can hold. */
  readonly variant: Variant | Variant[] | undefined;
  /** While the cursor has passed nothing, or only one value, code that gives the text so far. */
  readonly text: string | undefined;
}

/** A variable for a field may hide none of these: JavaScript's own words, and what a builder uses. */
const TAKEN_NAMES = (
  "arguments await break case catch class const continue debugger default delete do else enum eval export extends " +
  "false finally for function if implements import in instanceof interface let new null package private protected " +
  "public return static super switch this throw true try typeof undefined var void while with yield " +
  "append comesNext cursor kind nested nestedBuilders nextOffset nextOption octetComesNext " +
  "octetsFrom octetsTo option start textFrom textTo withPosition"
).split(" ");

const LONGEST_ON_ONE_LINE = 100;

const NOTHING_PASSED = '""';

/** A character's code, and in a comment the character if it is visible. */
function describeCode(code: number): string {
  return code > 0x20 && code < 0x7f ? `${code} /* ${String.fromCharCode(code)} */` : `${code}`;
}

export function describeBuilder(emitter: Emitter, builder: Builder): BuilderView {
  return new BuilderWriter(emitter, builder).describe();
}

function instructionsIn(block: Block): Instruction[] {
  return block.flatMap((instruction) => {
    const inner =
      instruction.kind === "assign" ? instruction.inner : "options" in instruction ? instruction.options.flat() : [];
    return [instruction, ...instructionsIn(inner)];
  });
}

const fieldsIn = (block: Block): Field[] =>
  instructionsIn(block).flatMap((one) => (one.kind === "assign" ? one.field : []));

const variantsIn = (block: Block): Variant[] =>
  instructionsIn(block).flatMap((one) => (one.kind === "decide" ? one.variant : []));

class BuilderWriter {
  private readonly emitter: Emitter;
  private readonly builder: Builder;
  private readonly taken = new Set(TAKEN_NAMES);
  private readonly names = new Map<Field, string>();
  private readonly form: FormCode | undefined;
  private usesStart = false;

  constructor(emitter: Emitter, builder: Builder) {
    this.emitter = emitter;
    this.builder = builder;
    this.form = describeForm(emitter, builder.object);
  }

  describe(): BuilderView {
    const { emitter, builder, form } = this;
    const body: StatementView[] = form
      ? [...form.opening, ...this.blockOf(builder.body), ...form.closing]
      : this.finalBlock(builder.body, { variables: new Map(), variant: undefined, text: NOTHING_PASSED });
    if (this.usesStart) body.unshift({ code: "const start = cursor.at" });
    const usesCursor = JSON.stringify(body).includes("cursor");
    return { name: emitter.builderName(builder), type: emitter.naming.ofObject(builder.object), usesCursor, body };
  }

  private nameOf(field: Field): string {
    const isUsable = /^[A-Za-z_]\w*$/.test(field.key) && !/^(build|convert|decode)[A-Z]/.test(field.key);
    return obtain(this.names, field, () => claimName(this.taken, isUsable ? field.key : "field"));
  }

  private use(name: string): string {
    return this.emitter.runtime.use(name);
  }

  /** A block that the builder ends with. A choice at its end returns from each option, where more is known. */
  private finalBlock(block: Block, before: Path): StatementView[] {
    const { program, naming } = this.emitter;
    const last = block.at(-1);
    const tail = last?.kind === "choose" && variantsIn([last]).length > 0 ? last : undefined;
    const own = tail ? block.slice(0, -1) : block;
    const all = fieldsIn(block);
    const direct = new Set(this.directFields(own));
    const variables = new Map(before.variables);
    const constants = new Set<Field>();
    const statements: StatementView[] = [];
    for (const field of new Set(fieldsIn(own).filter((one) => !variables.has(one)))) {
      const isConstant = direct.has(field) && !field.isArray && all.indexOf(field) === all.lastIndexOf(field);
      variables.set(field, isConstant ? "certain" : "perhaps");
      if (isConstant) constants.add(field);
      else
        statements.push({
          variable: { name: this.nameOf(field), type: `${fieldType(program, naming, field, false)} | undefined` },
        });
    }

    const decision = own.find((instruction) => instruction.kind === "decide");
    const decidedWithin = decision ? [] : variantsIn(own);
    const decidedBefore = Array.isArray(before.variant) ? before.variant : [];
    if (decidedWithin.length > 0 && decidedBefore.length === 0) {
      statements.push({
        variable: { name: "kind", type: `${naming.ofObject(this.builder.object)}["kind"] | undefined` },
      });
    }
    const rest = own.filter((instruction) => instruction !== decision);
    statements.push(...rest.flatMap((instruction) => this.statementsOf(instruction, constants)));
    const path: Path = {
      variables,
      variant:
        decision?.variant ??
        (decidedWithin.length > 0 ? [...new Set([...decidedBefore, ...decidedWithin])] : before.variant),
      text: rest.length ? this.textOfLoneValue(rest, before, constants) : before.text,
    };
    if (!tail) return [...statements, this.result(path)];
    return [
      ...statements,
      this.select(
        tail.options.map((option) => this.finalBlock(option, path)),
        tail.sign,
        false,
      ),
    ];
  }

  /** Those that are assigned whichever way the block goes. */
  private directFields(block: Block): Field[] {
    return block.flatMap((one) => (one.kind === "assign" ? [one.field, ...this.directFields(one.inner)] : []));
  }

  /** An object that is just one of its values has that one's text, which saves cutting it twice. */
  private textOfLoneValue([value, ...others]: Block, before: Path, constants: ReadonlySet<Field>): string | undefined {
    if (others.length || before.text !== NOTHING_PASSED || value?.kind !== "assign" || !constants.has(value.field))
      return undefined;
    const { shape, field } = value;
    if (shape.kind === "text" && shape.decoding) return undefined;
    if (shape.kind === "text" && !this.emitter.program.settings.positions) return this.nameOf(field);
    return shape.kind === "text" || (shape.kind === "object" && shape.hasText)
      ? `${this.nameOf(field)}.text`
      : undefined;
  }

  private result({ variables, variant, text }: Path): StatementView {
    const { object } = this.builder;
    const start = (): string => {
      this.usesStart = true;
      return "start";
    };
    const builtIn = {
      text: () => (text && text !== NOTHING_PASSED ? text : textCode(this.emitter, "From", start())),
      start,
      end: () => "cursor.at",
    };
    const memberValue = ({ field, optional }: Variant["members"][number]): Value => {
      const state = variables.get(field);
      if (field.isArray) return { code: state ? `${this.nameOf(field)} ?? []` : "[]" };
      return { code: state ? this.nameOf(field) : "undefined", isAsserted: state !== "certain" && !optional };
    };
    const returning = (one: Variant): StatementView => {
      const returns = describeObject(this.emitter, object, one, builtIn, memberValue);
      return {
        returns,
        isLong: returns.map(({ key, value = "" }) => `${key}: ${value}, `).join("").length > LONGEST_ON_ONE_LINE,
      };
    };
    if (!Array.isArray(variant)) return returning(variant ?? object.variants[0]!);
    const cases = variant.map((one, index) => ({
      label: index < variant.length - 1 ? kindLiteral(one) : undefined,
      body: [returning(one)],
      breaks: false,
    }));
    return { selects: { subject: "kind", cases } };
  }

  private blockOf(block: Block): StatementView[] {
    return block.flatMap((instruction) => this.statementsOf(instruction, new Set()));
  }

  private statementsOf(instruction: Instruction, constants: ReadonlySet<Field>): StatementView[] {
    switch (instruction.kind) {
      case "skip":
        return [{ code: `cursor.at += ${instruction.length}` }];
      case "seek":
        return [{ code: `cursor.at = ${this.use("nextOffset")}(cursor)` }];
      case "decide":
        return [{ code: `kind = ${kindLiteral(instruction.variant)}` }];
      case "assign":
        return this.assign(instruction, constants);
      case "choose":
        return [
          this.select(
            instruction.options.map((option) => this.blockOf(option)),
            instruction.sign,
            true,
          ),
        ];
      case "loop":
        return [
          this.loop(
            instruction.options.map((option) => this.blockOf(option)),
            instruction.sign,
          ),
        ];
    }
  }

  private nextOption(): string {
    return `${this.use("nextOption")}(cursor)`;
  }

  /** Whether one of two options was taken. */
  private isTaken(option: number, sign: Sign | undefined): string {
    if (!sign) return `${this.nextOption()} === ${option}`;
    const comesNext = this.use(this.emitter.program.settings.octets ? "octetComesNext" : "comesNext");
    const tests = sign.codes.map((code) => `${comesNext}(cursor, ${describeCode(code)})`);
    return sign.option === option ? tests.join(" || ") : tests.map((test) => `!${test}`).join(" && ");
  }

  private select(options: readonly StatementView[][], sign: Sign | undefined, breaks: boolean): StatementView {
    if (options.length === 2) {
      const preferred = sign?.option ?? 0;
      const option = options[preferred]!.length > 0 ? preferred : 1 - preferred;
      return {
        branches: { test: this.isTaken(option, sign), ifTrue: options[option]!, ifFalse: options[1 - option]! },
      };
    }
    const cases = options.map((body, index) => ({
      label: breaks || index < options.length - 1 ? `${index}` : undefined,
      body,
      breaks,
    }));
    return { selects: { subject: this.nextOption(), cases: cases.filter(({ body }) => body.length) } };
  }

  private loop(options: readonly StatementView[][], sign: Sign | undefined): StatementView {
    if (options.length < 2) return { repeats: { test: `while (${this.isTaken(1, sign)})`, body: options[0] ?? [] } };
    const next = this.nextOption();
    const cases = options.map((body, index) => ({ label: `${index + 1}`, body, breaks: true }));
    const test = `for (let option = ${next}; option !== 0; option = ${next})`;
    return { repeats: { test, body: [{ selects: { subject: "option", cases } }] } };
  }

  private assign(assignment: Assignment, constants: ReadonlySet<Field>): StatementView[] {
    const { field, shape, builder, inner } = assignment;
    const { emitter } = this;
    const name = this.nameOf(field);
    const store = (start: string, read: string): StatementView[] => {
      const value = withConverters(emitter, shape, start, read);
      if (this.form) return this.form.store(assignment, start, value);
      const assertion = spellingsOf(emitter.program, shape) && {
        asserted: fieldType(emitter.program, emitter.naming, field, false),
      };
      if (field.isArray) return [{ code: `${name} = ${this.use("append")}(${name}, ${value})`, ...assertion }];
      return [{ code: `${constants.has(field) ? "const " : ""}${name} = ${value}`, ...assertion }];
    };
    const within = (): StatementView[] => inner.flatMap((instruction) => this.statementsOf(instruction, constants));
    const raw = unconverted(shape);
    if (builder) return store("cursor.at", this.call(builder));
    if (raw.kind === "label") return [...store("cursor.at", quote(raw.label)), ...within()];
    const end = this.endOf(inner);
    if (end) return store("cursor.at", textValue(emitter, shape, "To", end));
    const start = claimName(this.taken, `${name}Start`);
    const text = textValue(emitter, shape, "From", start);
    return [{ code: `const ${start} = cursor.at` }, ...within(), ...store(start, text)];
  }

  /** Where a text ends, if passing it is all that there is to do. */
  private endOf([only, ...others]: Block): string | undefined {
    if (!only) return "cursor.at";
    if (others.length) return undefined;
    if (only.kind === "skip") return `cursor.at + ${only.length}`;
    return only.kind === "seek" ? `${this.use("nextOffset")}(cursor)` : undefined;
  }

  private call(builder: Builder): string {
    const name = this.emitter.builderName(builder);
    return builder.nestedOption === undefined
      ? `${name}(cursor)`
      : `${this.use("nested")}(cursor, ${name}, nestedBuilders)`;
  }
}
