import picomatch from 'picomatch/posix';

export interface Query {
  readonly text: string;
  readonly matchCase: boolean;
  readonly wholeWord: boolean;
  readonly regex: boolean;
}

/** Columns count characters from 1, as a problem's do. The rest is the line around the match. */
export interface Match {
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  readonly before: string;
  readonly found: string;
  readonly after: string;
}

/** How much of a line is kept before a match, and of the match and what follows it. */
const [LEAD, REST] = [60, 120];

/** Anywhere but between two characters of a word. */
const EDGE = String.raw`(?:(?<!\w)|(?!\w))`;

/** Throws if the user's regular expression is not one. */
export function patternOf({ text, matchCase, wholeWord, regex }: Query): RegExp {
  const { source } = new RegExp(regex ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(wholeWord ? `${EDGE}(?:${source})${EDGE}` : source, matchCase ? 'g' : 'gi');
}

const lengthOf = (text: string) => [...text].length;

/** The first `limit`. A match lies within a line, and is never empty. */
export function findIn(text: string, query: Query, limit: number): Match[] {
  const pattern = patternOf(query);
  const matches: Match[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    let [at, column] = [0, 1];
    for (const { 0: found, index: start } of line.matchAll(pattern)) {
      if (!found) continue;
      if (matches.length >= limit) return matches;
      column += lengthOf(line.slice(at, start));
      at = start;
      const end = start + found.length;
      matches.push({
        line: index + 1,
        column,
        endColumn: column + lengthOf(found),
        before: line.slice(Math.max(0, start - LEAD), start).trimStart(),
        found: found.slice(0, REST),
        after: line.slice(end, end + REST),
      });
    }
  }
  return matches;
}

/** Replaces what `findIn` finds. With a regular expression, `$1` is a group and `$&` the match. */
export function replaceIn(text: string, query: Query, replacement: string): string {
  const pattern = patternOf(query);
  const expand = (match: RegExpMatchArray) =>
    replacement.replace(/\$([$&\d])/g, (whole, name: string) => {
      const group = name === '&' ? 0 : Number(name);
      return name === '$' ? '$' : group < match.length ? (match[group] ?? '') : whole;
    });
  return text.replace(/[^\r\n]+/g, (line) => {
    let [result, at] = ['', 0];
    for (const match of line.matchAll(pattern)) {
      if (!match[0]) continue;
      result += line.slice(at, match.index) + (query.regex ? expand(match) : replacement);
      at = match.index + match[0].length;
    }
    return result + line.slice(at);
  });
}

/** For each relative path, whether globs such as `*.cl, src, !*.h` take it. None takes all. */
export function taken(paths: readonly string[], globs: string): boolean[] {
  const all = (globs.match(/(?:\{[^}]*\}|[^,])+/g) ?? []).map((glob) => glob.trim());
  function anyOf(some: readonly string[]) {
    const names = some.filter(Boolean).map((glob) => glob.replace(/\/+$/, '') || '*');
    const placed = names.map((name) => (name.startsWith('./') ? name.slice(2) : `**/${name}`));
    const options = { dot: true, nocase: true };
    return placed.length
      ? picomatch(
          placed.flatMap((p) => [p, `${p}/**`]),
          options,
        )
      : undefined;
  }
  const isWanted = anyOf(all.filter((glob) => !glob.startsWith('!')));
  const isLeftOut = anyOf(all.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return paths.map((path) => (isWanted?.(path) ?? true) && !isLeftOut?.(path));
}

/** What the worker offers. */
export const matcher = { findIn, replaceIn, taken };
