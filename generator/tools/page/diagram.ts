import railroad, { type Piece } from "railroad-diagrams";
import type { Expr, Rule, Sequence } from "../../grammar/model.js";
import { printable } from "../../grammar/syntax/report.js";
import { textAt } from "../../grammar/syntax/source.js";
import { readRepeat } from "../../grammar/syntax/terminals.js";
import { countLabel, literalLabel } from "./labels.js";

/** A rule as others mention it. One that is not on the page has no anchor. */
export interface Link {
  readonly name: string;
  readonly anchor: string | undefined;
  /** Where it comes from, if another rule on the page has the same name. */
  readonly source?: string | undefined;
}

/** In pixels. A longer sequence goes on in another row. */
const ROW_WIDTH = 780;

/** The library leaves this much track around each piece. */
const GAP = 20;

/** A box cannot wrap, so a longer label would push the diagram off the page. */
const LONGEST_LABEL = 60;

/** The library joins every piece to its neighbours, mostly by tracks of no length. They would be half of the page. */
const EMPTY_TRACK = /<path d="M[\d. ]+h0"><\/path>|\n/g;

/** A rule's railroad diagram: SVG markup for each row, and the width of the widest. `links` has every rule, by id. */
export function drawRule({ body }: Rule, links: readonly Link[]): { rows: string[]; width: number } {
  const steps = body.kind === "sequence" && !body.isText && !asList(body) ? writtenItems(body) : [body];
  const diagrams = wrap(steps.map((step) => draw(step, links))).map((row, index, rows) => {
    const diagram = new railroad.Diagram(row);
    if (index > 0) diagram.items.splice(0, 1, ellipsis());
    if (index < rows.length - 1) diagram.items.splice(-1, 1, ellipsis());
    return diagram.format(8);
  });
  const width = Math.max(...diagrams.map(({ attrs }) => Number(attrs.width)));
  // So that all rows shrink alike.
  for (const { attrs } of diagrams) attrs.style = `width:${((100 * Number(attrs.width)) / width).toFixed(2)}%`;
  return { rows: diagrams.map((diagram) => String(diagram).replace(EMPTY_TRACK, "")), width };
}

/** Its size is that of the start or end mark that it stands in for, since the diagram has been measured by then. */
const ellipsis = (): Piece => Object.assign(railroad.Comment("…"), { width: 20, needsSpace: false });

function wrap(pieces: readonly Piece[]): Piece[][] {
  const rows: Piece[][] = [];
  let room = 0;
  for (const piece of pieces) {
    if (piece.width + GAP > room) {
      rows.push([]);
      room = ROW_WIDTH;
    }
    rows.at(-1)!.push(piece);
    room -= piece.width + GAP;
  }
  return rows;
}

function draw(expr: Expr, links: readonly Link[]): Piece {
  const drawAll = (items: readonly Expr[]): Piece[] => items.map((item) => draw(item, links));
  switch (expr.kind) {
    case "literal":
      if (expr.chars.length === 0) return railroad.Comment("empty");
      return styled(railroad.Terminal(shorten(literalLabel(expr, textAt(expr.span)))), "literal");
    case "reference":
      return drawLink(links[expr.rule]!);
    case "sequence": {
      if (expr.isText) return styled(railroad.Terminal(proseLabel(expr)), "literal");
      const list = asList(expr);
      if (list) return drawRepeat(draw(list.element, links), list, styled(railroad.Terminal('","'), "literal"));
      return new railroad.Sequence(drawAll(writtenItems(expr)));
    }
    case "choice":
      if (expr.items.length > 0) return new railroad.Choice(0, drawAll(expr.items));
      return styled(railroad.NonTerminal(proseLabel(expr)), "missing");
    case "repeat":
      if (expr.times !== undefined) {
        // A string within the prose has no text of its own to be labelled with.
        if (expr.item.kind === "literal") return styled(railroad.Terminal(proseLabel(expr)), "literal");
        return railroad.Optional(railroad.OneOrMore(draw(expr.item, links), railroad.Comment(proseLabel(expr))));
      }
      return expr.max === 0 ? railroad.Comment("empty") : drawRepeat(draw(expr.item, links), expr);
  }
}

/** Without the empty literals that mark the number of a count. */
const writtenItems = ({ items }: Sequence): Expr[] =>
  items.filter((item) => item.kind !== "literal" || !item.numberEdge);

function drawRepeat(item: Piece, { min, max }: { min: number; max: number }, separator?: Piece): Piece {
  const count = countLabel(min, max);
  const back = [...(separator ? [separator] : []), ...(count ? [railroad.Comment(count)] : [])];
  const loop = max === 1 ? item : railroad.OneOrMore(item, new railroad.Sequence(back));
  return min === 0 ? railroad.Optional(loop) : loop;
}

/** The keyboard passes over it, since the same link stands under the diagram. */
function drawLink({ name, anchor }: Link): Piece {
  const box = styled(railroad.NonTerminal(shorten(name)), "reference");
  if (!anchor) return box;
  return Object.assign(box, { tagName: "a", attrs: { ...box.attrs, href: `#${anchor}`, tabindex: -1 } });
}

/** A `#` list is drawn as it is written, without the blanks and empty elements that its expansion allows. */
function asList(expr: Sequence): { element: Expr; min: number; max: number } | undefined {
  // All that an expansion adds has the span of the list.
  if (expr.items[0]?.span !== expr.span) return undefined;
  const element = findElement(expr);
  const count = /^\d*#\d*/.exec(textAt(expr.span))?.[0];
  return element && count ? { element, ...readRepeat(count, () => {}) } : undefined;
}

function findElement(expr: Expr): Expr | undefined {
  if (expr.kind === "repeat") return findElement(expr.item);
  if (expr.kind !== "sequence") return undefined;
  return expr.listElement ? expr.items[0] : expr.items.map(findElement).find(Boolean);
}

const proseLabel = ({ span }: Expr): string => shorten(printable(textAt(span).replace(/\s+/g, " ")));

const styled = (piece: Piece, name: string): Piece => Object.assign(piece, { attrs: { class: name } });

const shorten = (label: string): string =>
  label.length > LONGEST_LABEL ? `${[...label].slice(0, LONGEST_LABEL - 1).join("")}…` : label;
