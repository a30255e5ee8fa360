export type Lines = readonly string[];

const WIDTH = 100;
const STRING = /"(?:\\.|[^"\\])*"/g;

export const indent = (lines: Lines, by = 4): string[] =>
  lines.map((line) => line && ' '.repeat(by) + line);

/** With an empty line between those that have any. */
export const paragraphs = (...blocks: Lines[]): string[] =>
  blocks.filter((block) => block.length).flatMap((block, i) => (i ? ['', ...block] : block));

/** A user's words, unable to end a comment or to carry it on into the next line. */
export const commentText = (text: string): string =>
  text
    .replace(/[\p{C}\p{Zl}\p{Zp}\\]/gu, ' ')
    .replace(/\?(?=\?)/g, '? ')
    .trimEnd();

/** The line with blanks for its strings, and without its comment. */
const codeOf = (line: string, comment: RegExp): string =>
  line.replace(STRING, (text) => ' '.repeat(text.length)).replace(comment, '');

/** The names that lines of code use, members aside. */
export const namesIn = (lines: Lines, comment: RegExp): Set<string> =>
  new Set(
    lines.flatMap((line) => {
      const fields = /\bf"/.test(line) ? (line.replaceAll('{{', '').match(/\{.*?\}/g) ?? []) : [];
      const code = [codeOf(line, comment), ...fields].join(' ');
      return code.match(/(?<![.\w])[A-Za-z_]\w*/g) ?? [];
    }),
  );

/** Where to break a line: after the last of the outermost commas that leave it well filled. */
function breakIn(
  code: string,
  room: number,
  depth: number,
): { at: number; depth: number } | undefined {
  let best: { at: number; depth: number } | undefined;
  for (let at = 0; at < code.length && (at < room || !best); at++) {
    if ('([{'.includes(code[at]!)) depth++;
    if (')]}'.includes(code[at]!)) depth--;
    if (code[at] !== ',' || code[at + 1] !== ' ' || !depth) continue;
    // A command's last arguments read best together.
    if (/^, NULL(, NULL)?\)/.test(code.slice(at))) continue;
    if (!best || best.at < room / 2 || depth <= best.depth) best = { at: at + 1, depth };
  }
  return best;
}

/** Breaks a long line at commas inside brackets, which both languages allow. */
export function wrap(line: string, comment: RegExp): string[] {
  const margin = ' '.repeat(line.search(/\S|$/) + 4);
  const code = codeOf(line, comment);
  const lines = [];
  let [lead, start, depth] = ['', 0, 0];
  while (lead.length + line.length - start > WIDTH) {
    const found = breakIn(code.slice(start), WIDTH - lead.length, depth);
    if (!found) break;
    lines.push(lead + line.slice(start, start + found.at));
    [lead, start, depth] = [margin, start + found.at + 1, found.depth];
  }
  return [...lines, lead + line.slice(start)];
}

/** Functions and types by name, each after those that it uses. */
export type Library = Readonly<Record<string, string>>;

/** The entries that `lines` use, and those that they use in turn. */
export function usedFrom(library: Library, lines: Lines, comment: RegExp): Lines[] {
  const used = namesIn(lines, comment);
  const entries: Lines[] = [];
  for (const [name, code] of Object.entries(library).reverse()) {
    if (!used.has(name)) continue;
    entries.unshift(code.trim().split('\n'));
    for (const other of namesIn(entries[0]!, comment)) used.add(other);
  }
  return entries;
}
