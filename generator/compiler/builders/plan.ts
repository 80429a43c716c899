import type { Rule } from "../../grammar/model.js";
import { type Result, type Shapes, unconverted } from "../shape/model.js";
import { type MarkSettings, planMarks } from "./marks.js";
import type { BuilderPlan } from "./model.js";
import { type OnePassSettings, planOnePass } from "./one-pass.js";

export interface PlanSettings extends MarkSettings, OnePassSettings {
  /** Where it is already known, why a start rule's builders cannot read the input themselves. */
  readonly obstacleOf: (rule: Rule) => string | undefined;
}

/** Builders read the input in one pass where they can. Those of the other start rules read marks that an engine finds. */
export function planBuilders(shapes: Shapes, settings: PlanSettings): BuilderPlan {
  const { obstacleOf } = settings;
  const { results } = shapes;
  const isCandidate = ({ rule, shape }: Result): boolean => unconverted(shape).kind === "object" && !obstacleOf(rule);
  const { plan, obstacles } = planOnePass({ ...shapes, results: results.filter(isCandidate) }, settings);
  const others = results.filter(({ rule }) => !plan.roots.some((root) => root.rule === rule));
  const marked = planMarks({ ...shapes, results: others }, plan, settings);
  const roots = [
    ...plan.roots,
    ...marked.roots.map((root) => ({ ...root, obstacle: obstacleOf(root.rule) ?? obstacles.get(root.rule) })),
  ];
  return {
    roots: results.map(({ rule }) => roots.find((root) => root.rule === rule)!),
    builders: [...plan.builders, ...marked.builders],
    productions: marked.productions,
    readsBytes: plan.readsBytes,
  };
}
