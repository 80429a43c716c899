// V8 gives up on `input.charCodeAt` once it has seen five kinds of string (flat, sliced, two-byte...), and the loop
// runs four times slower. A method that is called directly needs no lookup.
export const charCodeAt: (this: string, at: number) => number = String.prototype.charCodeAt;

export const substring: (this: string, start: number, end: number) => string = String.prototype.substring;
