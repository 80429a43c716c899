import * as hyperjump from "@hyperjump/uri";
import fastUri from "fast-uri";
import uriJs from "uri-js";
import * as ours from "../../../generated/lib/uri/index.js";
import { denormalize, flat, foreignWord, referenceTo, searchUrl, times, URLS, urls } from "../inputs.js";
import { acceptedBy, type Contender, race } from "../measure.js";
import { figure, printComparisons, type Target } from "../report.js";

/** Twice as fast as each peer, except those that are given another target. */
function compare<Input>(
  name: string,
  title: string,
  inputs: Input[],
  run: Contender<Input>,
  peers: Record<string, Contender<Input>>,
  targets: Record<string, Target> = {},
) {
  const accepted = acceptedBy(inputs, ...Object.values(peers));
  printComparisons(
    `${title}: ${figure(accepted.length)}.`,
    race(accepted, { [name]: run, ...peers }),
    Object.keys(peers).map((peer) => [name, peer, peer in targets ? targets[peer] : 2]),
  );
}

function resolve(title: string, pairs: string[][]) {
  compare("resolve", title, pairs, (pair) => ours.resolve(pair[0], pair[1]), {
    "new URL": (pair) => new URL(pair[1], pair[0]).href,
    "fast-uri": (pair) => fastUri.resolve(pair[0], pair[1]),
    "uri-js": (pair) => uriJs.resolve(pair[0], pair[1]),
    "@hyperjump/uri": (pair) => hyperjump.resolveUri(pair[1], pair[0]),
  });
}

function relativize(title: string, pairs: string[][]) {
  compare("relativize", title, pairs, (pair) => ours.relativize(pair[0], pair[1]), {
    "@hyperjump/uri": (pair) => hyperjump.toRelativeUri(pair[0], pair[1]),
  });
}

function normalize(title: string, inputs: string[], targets?: Record<string, Target>) {
  const peers = {
    "new URL": (url: string) => new URL(url).href,
    "fast-uri": (url: string) => fastUri.normalize(url),
    "uri-js": (url: string) => uriJs.normalize(url),
    "@hyperjump/uri": hyperjump.normalizeUri,
  };
  compare("normalize", title, inputs, (url) => ours.normalize(url), peers, targets);
}

/** Either verdict is a result here, so each is turned into a number. */
function equal(title: string, pairs: string[][]) {
  compare("equal", title, pairs, (pair) => +ours.equal(pair[0], pair[1]), {
    "fast-uri": (pair) => +fastUri.equal(pair[0], pair[1]),
    "uri-js": (pair) => +uriJs.equal(pair[0], pair[1]),
    "@hyperjump/uri": (pair) => +(hyperjump.normalizeUri(pair[0]) === hyperjump.normalizeUri(pair[1])),
  });
}

function serialize(title: string, inputs: string[]) {
  const parsed = inputs.map((url) => ({ ours: ours.parseUri(url), fast: fastUri.parse(url), js: uriJs.parse(url) }));
  compare("serialize", title, parsed, (components) => ours.serialize(components.ours), {
    "fast-uri": (components) => fastUri.serialize(components.fast),
    "uri-js": (components) => uriJs.serialize(components.js),
  });
}

/** Some peers escape other characters than we do, so these compare like jobs rather than equal results. */
function escapes(title: string, texts: string[]) {
  compare("encodeFragment", title, texts, (text) => ours.encodeFragment(text), {
    "@hyperjump/uri": hyperjump.encodeUriFragment,
  });
  compare(
    "encodeQueryParam",
    title,
    texts,
    (text) => ours.encodeQueryParam(text),
    { "uri-js": (text) => uriJs.escapeComponent(text), encodeURIComponent },
    { encodeURIComponent: null },
  );
  compare(
    "decode",
    `${title}, encoded`,
    texts.map((text) => flat(encodeURIComponent(text))),
    (text) => ours.decode(text),
    { "uri-js": (text) => uriJs.unescapeComponent(text), decodeURIComponent },
    { decodeURIComponent: null },
  );
}

/** `URLSearchParams` takes a query alone and checks nothing. Ours checks it too. */
function queries(title: string, urls: string[]) {
  const jobs = urls.map((url) => {
    const { search, searchParams } = new URL(url);
    return { url, query: flat(search), key: [...searchParams.keys()].at(-1) };
  });
  const readings = {
    "every pair": (params) => [...params],
    "the last key": (params, key: string) => params.get(key),
  };
  for (const [what, read] of Object.entries(readings)) {
    const contenders = {
      queryParams: (job) => read(ours.queryParams(job.url), job.key),
      "queryParams, on the query": (job) => read(ours.queryParams(job.query), job.key),
      "new URL().searchParams": (job) => read(new URL(job.url).searchParams, job.key),
      URLSearchParams: (job) => read(new URLSearchParams(job.query), job.key),
    };
    printComparisons(`${title}, reading ${what}: ${figure(jobs.length)}.`, race(jobs, contenders), [
      ["queryParams", "new URL().searchParams", 1],
      ["queryParams, on the query", "URLSearchParams", 1],
    ]);
  }
}

export function queryParameters() {
  const hasPairs = (url: string) => new URL(url).searchParams.size > 0;
  queries(
    `${URLS} that have a query`,
    acceptedBy(urls(), hasPairs, (url) => [...ours.queryParams(url)]),
  );
  queries("Seeded searches, with escapes", times(2000, searchUrl));
}

export function uriFunctions() {
  const real = urls().slice(0, 5000);
  const normal = real.filter((url) => new URL(url).href === url && hyperjump.normalizeUri(url) === url);
  const untidy = real.map(denormalize);
  // @hyperjump/uri refuses a base with a fragment.
  const asBase = (url: string) => flat(url.split("#")[0]);

  for (const [title, list] of [
    [`${URLS}, already normal`, normal],
    [`${URLS}, made not normal`, untidy],
  ] as const) {
    const pairs = list.map((url, index) => [asBase(url), referenceTo(list.at(index - 1))]);
    resolve(`${title}, each the base of a reference`, pairs);
    if (list === untidy) continue;
    relativize(
      `${title}, each the base for a target`,
      pairs.map(([base, reference]) => [base, flat(ours.resolve(base, reference))]),
    );
    serialize(`${title}, parsed beforehand`, list);
  }
  resolve(
    `${URLS} as listed, each the base of \`../a/b?c\``,
    real.map((url) => [asBase(url), "../a/b?c"]),
  );
  normalize(`${URLS} as listed`, real);
  normalize(`${URLS}, made not normal`, untidy, { "new URL": 1 });
  equal(
    `${URLS}, already normal, each against another`,
    normal.map((url, index) => [url, normal.at(index - 1)]),
  );
  equal(
    `${URLS}, each against a form that is not normal`,
    real.map((url, index) => [url, untidy[index]]),
  );

  escapes(
    `${URLS}' paths, some with a blank and a foreign word`,
    real.map((url, index) => flat(new URL(url).pathname + (index % 3 ? "" : ` ${foreignWord()}`))),
  );
}
