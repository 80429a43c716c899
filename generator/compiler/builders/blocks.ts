import { difference } from "../../grammar/charset.js";
import { numberOf } from "../../support/maps.js";
import type { Dfa } from "../automata/dfa.js";
import { unconverted } from "../shape/model.js";
import type { Assignment, Block, Builder, Instruction, Test } from "./model.js";

/** Whether the value needs to know where it starts. Only a bare label does not. */
export const needsStart = ({ shape }: Pick<Assignment, "shape">): boolean => shape.kind !== "label";

export function instructionsIn(block: Block): Instruction[] {
  return block.flatMap((instruction) => {
    const inner =
      instruction.kind === "assign" ? instruction.inner : "options" in instruction ? instruction.options.flat() : [];
    return [instruction, ...instructionsIn(inner)];
  });
}

/** The steps that begin by taking a unit which the test before them has already seen. */
export function stepsAfterTheirTest(block: Block): Set<Instruction> {
  const firstStep = (inner: Block): Instruction | undefined => {
    const first = inner.find(({ kind }) => kind !== "decide");
    return first?.kind === "assign" && !first.builder ? firstStep(first.inner) : first;
  };
  const steps = instructionsIn(block).flatMap((one) => {
    if (!("options" in one) || one.test?.kind !== "next" || (one.kind === "loop" && one.turns?.min)) return [];
    const step = firstStep(one.options.at(-1)!);
    return step?.kind === "take" && !difference(one.test.set, step.sets[0]!).length ? [step] : [];
  });
  return new Set(steps);
}

/** The automata that some builders look ahead with, each once. */
export function lookaheadsOf(builders: readonly Builder[]): Dfa[] {
  const looks = builders.flatMap(({ body }) => instructionsIn(body)).map((one) => ("test" in one ? one.test : one));
  return [...new Set(looks.flatMap((look) => (look?.kind === "automaton" ? [look.dfa] : [])))];
}

/** Gives equal texts for blocks that do the same. */
export function createFingerprinter(): (block: Block) => string {
  const ids = new Map<unknown, number>();
  const ofTest = (test: Test | undefined): string =>
    test?.kind === "automaton" ? `#${numberOf(ids, test.dfa)}.${test.state}` : JSON.stringify(test);
  const ofInstruction = (instruction: Instruction): string => {
    switch (instruction.kind) {
      case "skip":
        return `+${instruction.length}`;
      case "seek":
        return "@";
      case "decide":
        return `!${numberOf(ids, instruction.variant)}`;
      case "assign": {
        const { field, shape, builder, inner } = instruction;
        const value = numberOf(ids, shape.kind === "label" ? shape.label : shape);
        return `${numberOf(ids, field)}=${value}/${numberOf(ids, builder)}(${ofBlock(inner)})`;
      }
      case "take":
      case "run":
        return JSON.stringify(instruction);
      case "automaton":
        return ofTest(instruction);
      default: {
        const turns = instruction.kind === "loop" ? `${instruction.turns?.min}-${instruction.turns?.max}` : "";
        return `${instruction.kind}${turns}${ofTest(instruction.test)}(${instruction.options.map(ofBlock).join("|")})`;
      }
    }
  };
  const ofBlock = (block: Block): string => block.map(ofInstruction).join(" ");
  return ofBlock;
}

/** Joins skips, and drops those after which nothing looks at the cursor. `isUsedAfter` tells of what follows the block. */
export function withoutIdleSkips(block: Block, isUsedAfter: boolean): Block {
  const kept: Instruction[] = [];
  let isUsed = isUsedAfter;
  for (const instruction of block.toReversed()) {
    const next = kept.at(-1);
    if (instruction.kind === "skip") {
      if (isUsed && next?.kind === "skip")
        kept[kept.length - 1] = { kind: "skip", length: next.length + instruction.length };
      else if (isUsed) kept.push(instruction);
      continue;
    }
    kept.push(withInnerBlocks(instruction, isUsed));
    isUsed = usesCursor([instruction], isUsed);
  }
  return kept.reverse();
}

function withInnerBlocks(instruction: Instruction, isUsedAfter: boolean): Instruction {
  if (instruction.kind === "assign") {
    const isText = unconverted(instruction.shape).kind === "text";
    return { ...instruction, inner: withoutIdleSkips(instruction.inner, isText || isUsedAfter) };
  }
  if (!("options" in instruction)) return instruction;
  const isUsed = instruction.kind === "loop" ? usesCursor([instruction], isUsedAfter) : isUsedAfter;
  return { ...instruction, options: instruction.options.map((option) => withoutIdleSkips(option, isUsed)) };
}

/** Whether it matters where the cursor stands before the block. */
function usesCursor(block: Block, isUsedAfter: boolean): boolean {
  return block.reduceRight((isUsed, instruction) => {
    if (instruction.kind === "seek") return false;
    if (instruction.kind === "assign") return needsStart(instruction) || usesCursor(instruction.inner, isUsed);
    if (!("options" in instruction)) return isUsed;
    return instruction.options.some((option) => usesCursor(option, isUsed)) || (instruction.kind === "loop" && isUsed);
  }, isUsedAfter);
}
