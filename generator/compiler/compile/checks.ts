import { countsIn } from "../../grammar/counts.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { reachableRules } from "../../grammar/select.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { measure } from "../terms/measure.js";
import { plainProductions } from "../terms/terms.js";
import type { Settings } from "./program.js";

export function assertSettingsFit({ unfold, octets, positions, with: extras, spanOfSetting }: Settings): void {
  const refuse = (setting: string, message: string, hint: string): never => {
    const span = spanOfSetting?.(setting);
    return fail({ code: "bad-config", message, ...(span && { span }), hint });
  };
  if (extras?.includes("complete") && (unfold || octets)) {
    const message = `"complete" and "${unfold ? "unfold" : "octets"}" do not go together: a caret is a place in a string as it stands`;
    refuse("with", message, "generate the completions in a module of their own");
  }
  if (unfold && positions) {
    const message =
      '"unfold" and "positions" do not go together: an unfolded text is not what stands between two offsets of the input';
    refuse("unfold", message, "keep one of them");
  }
}

/** Refuses a count of empty matches, which could go on for ever without reading. */
export function assertRulesFit(grammar: Grammar, starts: readonly Rule[]): void {
  const counts = reachableRules(grammar, starts).flatMap(({ body }) => countsIn(body));
  if (!counts.length) return;
  const { shortest } = measure(plainProductions(grammar));
  for (const count of counts.filter(({ item }) => shortest(item) === 0)) {
    fail({
      code: "empty-count",
      message: "what this counts can match the empty string",
      span: count.span,
      hint: "count something that takes at least one character",
    });
  }
}

/** The start rules that get a reader. A stream of empty matches would never end, and it is an error if no rule is left. */
export function rulesToStream(grammar: Grammar, parsed: readonly Rule[]): Rule[] {
  const { shortest } = measure(plainProductions(grammar));
  const streamed = parsed.filter(({ body }) => shortest(body) > 0);
  if (parsed[0] && streamed.length === 0) {
    const { name, span } = parsed[0];
    fail({
      code: "empty-stream",
      message: `"${name}" cannot stream, since it matches the empty string`,
      span,
      hint: "stream a rule that takes at least one character, such as this one followed by its terminator",
    });
  }
  return streamed;
}
