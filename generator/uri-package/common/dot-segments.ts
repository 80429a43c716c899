// Removes "." and ".." from a path in one pass (RFC 3986, 5.2.4). The path is cut at its dot segments into runs,
// and each ".." shortens the run before it: "/a/b/../c" has the run "/a/b/", which becomes "/a/".

/** An empty path would mean the base itself, and a leading "/" its root. */
export function keepRelative(path: string): string {
  return path && path[0] !== "/" ? path : `./${path}`;
}

/** Where the segment that ends at `end` starts, which is at `least` or later. */
export function segmentStart(text: string, end: number, least: number): number {
  while (end > least && text[end - 1] !== "/") end--;
  return end;
}

/** A relative path with no scheme has yet to meet its base, so it keeps each ".." that climbs out of it. */
export function withoutDots(path: string, hasScheme: boolean): string {
  const isRelative = !hasScheme && path[0] !== "/";
  /** The runs of segments between dot segments. Each ends in "/". */
  const runs: string[] = [];
  let output = "";
  let start = 0;
  for (let at = path.indexOf("."); at >= 0; at = path.indexOf(".", at + 2)) {
    const climbs = path[at + 1] === ".";
    const end = at + (climbs ? 2 : 1);
    if ((at && path[at - 1] !== "/") || (end < path.length && path[end] !== "/")) continue;
    if (at > start) runs.push(path.slice(start, at));
    start = end + 1;
    const run = climbs && runs.pop();
    if (run) {
      const length = segmentStart(run, run.length - 1, 0);
      if (length || !(runs.length || isRelative)) runs.push(run.slice(0, length) || "/");
    } else if (climbs && isRelative) output += "../";
  }
  if (!start) return path;
  for (const run of runs) output += run;
  output += path.slice(start);
  return isRelative ? keepRelative(output) : output;
}

/**
 * Removes "." and ".." from a path exactly as section 5.2.4 does, so a ".." with nothing before it is dropped.
 * It neither checks nor decodes the path: "%2E%2E" is a name here.
 */
export function removeDotSegments(path: string): string {
  return withoutDots(path, true);
}
