// The part of the library that is used here. It ships no types.
declare module "railroad-diagrams" {
  /** An SVG element that knows its size. As a string it is markup, with its text and attributes escaped. */
  export interface Piece {
    tagName: string;
    attrs: Record<string, string | number>;
    readonly width: number;
  }

  export interface Diagram extends Piece {
    /** Between a start mark and an end mark. */
    readonly items: Piece[];
    format(padding: number): Diagram;
  }

  const railroad: {
    Diagram: new (items: Piece[]) => Diagram;
    Sequence: new (items: Piece[]) => Piece;
    Choice: new (straight: number, items: Piece[]) => Piece;
    Optional(item: Piece): Piece;
    OneOrMore(item: Piece, back?: Piece): Piece;
    Terminal(text: string): Piece;
    NonTerminal(text: string): Piece;
    Comment(text: string): Piece;
  };
  export default railroad;
}
