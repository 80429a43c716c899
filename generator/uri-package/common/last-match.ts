/**
 * JavaScript keeps the input of the last match, as `RegExp.input`, until another match takes its place. A URI may hold
 * a password, so the result of whatever matches one passes through here.
 */
export function forgetMatch<Result>(result: Result): Result {
  /(?:)/.test("");
  return result;
}
