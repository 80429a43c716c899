const showRange = ([first, last]) => [...new Set([first, last])].map((value) => String.fromCodePoint(value)).join("-");

function showSet(set) {
  const text = set.map(showRange).join("");
  return [...text].length === 1 ? text : `[${text}]`;
}

/** A term or an expression on one line, with every group in parentheses. */
export function show(node, nameOf = String) {
  const inner = (item) => show(item, nameOf);
  switch (node.kind) {
    case "literal":
      return `'${node.chars.map(showSet).join("")}'`;
    case "name":
      return node.name;
    case "reference":
      return nameOf(node.rule);
    case "prose":
      return `<${node.text}>`;
    case "sequence":
    case "choice":
      return `(${node.items.map(inner).join(node.kind === "choice" ? " / " : " ")})`;
    default:
      return `${node.min}${node.kind === "list" ? "#" : "*"}${node.max === Infinity ? "" : node.max}${inner(node.item)}`;
  }
}
