// Sections 5.2 and 5.3 of RFC 3986 step by step, sharing nothing with the library.

/** Appendix B. */
export function fiveComponents(text: string) {
  const [, , scheme, , authority, path, , query, , fragment] =
    /^(([^:/?#]+):)?(\/\/([^/?#]*))?([^?#]*)(\?([^#]*))?(#(.*))?/s.exec(text);
  return { scheme, authority, path, query, fragment };
}

export function removeDotSegments(path: string) {
  let [input, output] = [path, ""];
  const take = (prefix: RegExp, replacement = "") => {
    const [found] = prefix.exec(input) ?? [];
    if (found) input = replacement + input.slice(found.length);
    return found;
  };
  while (input) {
    if (take(/^\.\.?\//) || take(/^\/\.(\/|$)/, "/")) continue;
    if (take(/^\/\.\.(\/|$)/, "/")) output = output.replace(/\/?[^/]*$/, "");
    else if (!take(/^\.\.?$/)) output += take(/^\/?[^/]*/);
  }
  return output;
}

/** The target's components. A path that would read as an authority gets "/." in front. */
export function target(baseText: string, referenceText: string) {
  const base = fiveComponents(baseText);
  const result = fiveComponents(referenceText);
  const inherits = result.scheme === undefined && result.authority === undefined;
  if (inherits && result.path === "") {
    return { ...base, query: result.query ?? base.query, fragment: result.fragment };
  }
  if (inherits && !result.path.startsWith("/")) {
    const isBare = base.authority !== undefined && base.path === "";
    result.path = (isBare ? "/" : base.path.replace(/[^/]*$/, "")) + result.path;
  }
  if (inherits) result.authority = base.authority;
  result.scheme ??= base.scheme;
  result.path = removeDotSegments(result.path);
  if (result.authority === undefined && result.path.startsWith("//")) result.path = `/.${result.path}`;
  return result;
}
