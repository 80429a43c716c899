import type { RuleChange } from "./revise.js";

export interface Erratum {
  readonly id: number;
  /** Such as "RFC3986". */
  readonly rfc: string;
  /** In the feed's words: "Verified", "Reported", "Held for Document Update" or "Rejected". */
  readonly status: string;
  /** Whether it is filed as a slip of wording, which leaves the technical meaning as it was. */
  readonly isEditorial: boolean;
  /** As the submitter wrote it. Like `status` and `notes` it may hold any character. */
  readonly section: string;
  readonly notes: string;
  /** "unreadable" is a record that seems to change a rule, in a way that a person must work out. */
  readonly outcome: "changes-rules" | "no-rule" | "unreadable";
  /** Why it is unreadable, or why a rule that it corrects stays as it is. */
  readonly remark: string | undefined;
  /** The names of the rules that it changes or adds. */
  readonly rules: readonly string[];
  readonly changes: readonly RuleChange[];
  /** A patch file of this erratum alone, if it changes rules. */
  readonly patch: string | undefined;
}
