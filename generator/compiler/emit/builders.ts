import { append, obtain } from "../../support/maps.js";
import { instructionsIn, stepsAfterTheirTest } from "../builders/blocks.js";
import { findHeadStarts, type HeadStart } from "../builders/head-starts.js";
import type { Assignment, Block, Builder, Instruction, Test } from "../builders/model.js";
import { type Field, unconverted, type Variant } from "../shape/model.js";
import { claimName } from "../shape/names.js";
import { quote } from "./escape.js";
import { describeForm, type FormCode } from "./forms.js";
import { HAND_OVER, TAKE_BACK, withLocals } from "./locals.js";
import { type StatementView, withElseIfs } from "./statements.js";
import { fieldType, kindLiteral, spellingsOf } from "./types.js";
import {
  type Direction,
  describeObject,
  type Emitter,
  textCode,
  textValue,
  type Value,
  withConverters,
} from "./values.js";

export interface BuilderView {
  readonly name: string;
  readonly type: string;
  readonly usesCursor: boolean;
  readonly body: readonly StatementView[];
}

type Choice = Extract<Instruction, { kind: "choose" }>;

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
  "append at bytes codeAt cursor end input inputCopy kind Math nested nestedBuilders nextOffset nextOption " +
  "octetsFrom octetsOf octetsTo option predict predictions start stuck textEnd textFrom textAt textTo turn withPosition " +
  "firstValue unrepeatedValue"
).split(" ");

const LONGEST_ON_ONE_LINE = 100;

const NOTHING_PASSED = '""';

export function describeBuilder(emitter: Emitter, builder: Builder): BuilderView {
  return new BuilderWriter(emitter, builder).describe();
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
  /** The steps whose first unit has been seen by the test before them. */
  private readonly seen: ReadonlySet<Instruction>;
  /** By step, the statement that notes what it has shown of its text. */
  private readonly notes = new Map<Instruction, string>();
  private readonly headStarts: ReadonlyMap<Instruction, HeadStart>;
  /** By run, the variables that it can skip to. */
  private readonly skips = new Map<Instruction, string[]>();
  private readonly form: FormCode | undefined;
  /** Code for the position, and the way to take text up to it. */
  private readonly here: string;
  private readonly toHere: Direction;
  private usesStart = false;

  constructor(emitter: Emitter, builder: Builder) {
    this.emitter = emitter;
    this.builder = builder;
    this.here = builder.isOnePass ? "at" : "cursor.at";
    this.toHere = builder.isOnePass ? "ToHere" : "From";
    this.seen = stepsAfterTheirTest(builder.body);
    this.headStarts = new Map(findHeadStarts(builder.body, emitter.input.wholeUnits));
    this.form = describeForm(emitter, builder.object);
  }

  describe(): BuilderView {
    const { emitter, builder, form } = this;
    const statements: StatementView[] = form
      ? [...form.opening, ...this.blockOf(builder.body), ...this.handOver(), ...form.closing]
      : this.finalBlock(builder.body, { variables: new Map(), variant: undefined, text: NOTHING_PASSED });
    if (this.usesStart && !builder.isOnePass) statements.unshift({ code: "const start = cursor.at" });
    const body = builder.isOnePass ? withLocals(statements, this.usesStart, emitter.runtime) : statements;
    const usesCursor = JSON.stringify(body).includes("cursor");
    return {
      name: emitter.builderName(builder),
      type: emitter.naming.ofObject(builder.object),
      usesCursor,
      body: withElseIfs(body),
    };
  }

  /** Before a call or a return, the cursor has to know the position. */
  private handOver(): StatementView[] {
    return this.builder.isOnePass ? [HAND_OVER] : [];
  }

  private nameOf(field: Field): string {
    const isUsable = /^[A-Za-z_]\w*$/.test(field.key) && !/^(build|convert|decode|setOf)[A-Z]/.test(field.key);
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
    if (!tail) return [...statements, ...this.handOver(), this.result(path)];
    return [...statements, ...this.select(tail, (option) => this.finalBlock(option, path), false)];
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
      text: () => (text && text !== NOTHING_PASSED ? text : textCode(this.emitter, this.toHere, start())),
      start,
      end: () => this.here,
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
      case "take":
      case "run":
      case "automaton": {
        const note = this.notes.get(instruction);
        const codes = this.emitter.input.statementsOf(instruction, this.seen.has(instruction));
        const skips = (this.skips.get(instruction) ?? []).map((ahead) => `at = Math.max(at, ${ahead})`);
        return [...skips, ...codes, ...(note ? [note] : [])].map((code) => ({ code }));
      }
      case "decide":
        return [{ code: `kind = ${kindLiteral(instruction.variant)}` }];
      case "assign":
        return this.assign(instruction, constants);
      case "choose":
        return this.select(instruction, (option) => this.blockOf(option), true);
      case "loop":
        return [this.loop(instruction)];
    }
  }

  /** The option that the test, or else the next mark, calls for. */
  private optionOf(test: Test | undefined, isOperand = false): string {
    return test?.kind === "automaton"
      ? this.emitter.input.option(test, isOperand)
      : `${this.use("nextOption")}(cursor)`;
  }

  /** Whether one of two options was taken. */
  private isTaken(option: number, test: Test | undefined, subject?: string): string {
    if (test?.kind === "next") return this.emitter.input.comesNext(test.set, option === 1);
    return `${subject ?? this.optionOf(test, true)} === ${option}`;
  }

  /** The statements that make a choice's head start, if it has one, and then code for its option. */
  private headStartOf(choice: Choice): { statements: string[]; option?: string } {
    const headStart = this.headStarts.get(choice);
    if (!headStart || choice.test?.kind !== "automaton") return { statements: [] };
    const ahead = claimName(this.taken, "ahead");
    for (const run of headStart.runs) append(this.skips, run, ahead);
    return this.emitter.input.optionAfter(headStart, choice.test, ahead);
  }

  private select(choice: Choice, write: (option: Block) => StatementView[], breaks: boolean): StatementView[] {
    const { test } = choice;
    const { statements, option: subject } = this.headStartOf(choice);
    const opening = statements.map((code) => ({ code }));
    const options = choice.options.map(write);
    if (options.length === 2) {
      const preferred = test ? 1 : 0;
      const option = options[preferred]!.length > 0 ? preferred : 1 - preferred;
      const [ifTrue, ifFalse] = [options[option]!, options[1 - option]!];
      return [...opening, { branches: { test: this.isTaken(option, test, subject), ifTrue, ifFalse } }];
    }
    const cases = options
      .map((body, index) => ({ label: breaks || index < options.length - 1 ? `${index}` : undefined, body, breaks }))
      .filter(({ body }) => body.length);
    return [...opening, { selects: { subject: subject ?? this.optionOf(test), cases } }];
  }

  private loop({ options: blocks, test, turns }: Extract<Instruction, { kind: "loop" }>): StatementView {
    const options = blocks.map((option) => this.blockOf(option));
    if (options.length < 2) return { repeats: { test: this.loopHead(test, turns), body: options[0] ?? [] } };
    const next = this.optionOf(test);
    const cases = options.map((body, index) => ({ label: `${index + 1}`, body, breaks: true }));
    const head = `for (let option = ${next}; option !== 0; option = ${next})`;
    return { repeats: { test: head, body: [{ selects: { subject: "option", cases } }] } };
  }

  private loopHead(test: Test | undefined, { min, max } = { min: 0, max: Infinity }): string {
    if (min === 0 && max === Infinity) return `while (${this.isTaken(1, test)})`;
    const isOwed = min > 0 && `turn < ${min}`;
    const isChosen =
      min < max && (max < Infinity ? `turn < ${max} && ${this.isTaken(1, test)}` : this.isTaken(1, test));
    return `for (let turn = 0; ${isOwed && isChosen ? `${isOwed} || (${isChosen})` : isOwed || isChosen}; turn++)`;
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
      return [
        { code: `${constants.has(field) ? "const " : ""}${name} = ${this.kept(field, start, value)}`, ...assertion },
      ];
    };
    const within = (): StatementView[] => inner.flatMap((instruction) => this.statementsOf(instruction, constants));
    const raw = unconverted(shape);
    const { here } = this;
    if (builder)
      return [...this.handOver(), ...store(here, this.call(builder)), ...(builder.isOnePass ? [TAKE_BACK] : [])];
    if (raw.kind === "label") return [...store(here, quote(raw.label)), ...within()];
    const end = this.builder.isOnePass ? undefined : this.endOf(inner);
    if (end) return store("cursor.at", textValue(emitter, shape, "To", end));
    const start = claimName(this.taken, `${name}Start`);
    const text = textValue(emitter, shape, this.toHere, start);
    const opening = { code: `const ${start} = ${here}` };
    const isAllAutomaton = inner.some(({ kind }) => kind === "automaton");
    if (!assignment.isMostlyPlain || isAllAutomaton || emitter.program.settings.octets)
      return [opening, ...within(), ...store(start, text)];
    const { variables, value } = this.plainOrDecoded(name, start, inner, text);
    return [opening, ...variables, ...within(), ...store(start, value)];
  }

  /** Most texts need no conversion, and passing them has shown that, where a conversion would have to read them again. */
  private plainOrDecoded(name: string, start: string, inner: Block, decoded: string) {
    const variables: StatementView[] = [];
    const noting = (shows: (step: Instruction) => boolean, suffix: string, first: string, then: string) => {
      const steps = instructionsIn(inner).filter(shows);
      if (!steps.length) return undefined;
      const variable = claimName(this.taken, name + suffix);
      variables.push({ code: `let ${variable} = ${first}` });
      for (const step of steps) this.notes.set(step, `${variable} = ${then}`);
      return variable;
    };
    const isPlain = noting(({ kind }) => kind === "automaton", "IsPlain", "true", "false");
    const margin = noting((step) => step.kind === "take" && step.opensQuotes === true, "Margin", "0", "1");
    const plain = margin
      ? `${this.use("textAt")}(input, ${start} + ${margin}, at - ${margin})`
      : textCode(this.emitter, this.toHere, start);
    return { variables, value: isPlain ? `${isPlain} ? ${plain} : ${decoded}` : plain };
  }

  /** What a field holds once it is given a value, which may not be its first. */
  private kept(field: Field, start: string, value: string): string {
    const earlier = this.nameOf(field);
    if (field.repeats === "first") return `${this.use("firstValue")}(${earlier}, ${value})`;
    if (field.repeats !== "refuse") return value;
    return `${this.use("unrepeatedValue")}(${earlier}, ${quote(this.builder.object.rule.name)}, ${start}, ${value})`;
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
