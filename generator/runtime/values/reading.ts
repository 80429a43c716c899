// Inputs come as many kinds of string, and looking a method up on each of them would cost more than its work.

export const codeAt = (input: string, at: number): number => String.prototype.charCodeAt.call(input, at);

export const textAt = (input: string, start: number, end: number): string =>
  String.prototype.slice.call(input, start, end);
