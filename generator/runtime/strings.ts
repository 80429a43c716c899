// Inputs come as many kinds of string, and looking a method up on each of them would cost more than its work.
// V8 sees through a bound method. A function that wraps one would use up the budget for inlining that a builder's other calls need.

const asFunction = <Args extends unknown[], Result>(
  method: (...args: Args) => Result,
): ((input: string, ...args: Args) => Result) => Function.prototype.call.bind(method);

export const codeAt: (input: string, at: number) => number = /* @__PURE__ */ (() =>
  asFunction(String.prototype.charCodeAt))();

export const textAt: (input: string, start: number, end: number) => string = /* @__PURE__ */ (() =>
  asFunction(String.prototype.slice))();
