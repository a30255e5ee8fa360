const NAME = /[\p{ID_Continue}$]/u;

/** The index of the bracket that pairs with the one at `from`, going in `direction`. */
function pairOf(line: string, from: number, direction: 1 | -1): number {
  for (let at = from, depth = 0; at >= 0 && at < line.length; at += direction) {
    if (line[at] === '[') depth++;
    if (line[at] === ']') depth--;
    if (!depth) return at;
  }
  return -1;
}

/** The word from `start` to `end` of a line, with what it is a member of and the indexes after it. */
export function expressionAt(
  line: string,
  start: number,
  end: number,
): [start: number, end: number] {
  for (let link; (link = /(?:\.|->)$/.exec(line.slice(0, start)));) {
    start = link.index;
    while (line[start - 1] === ']' && pairOf(line, start - 1, -1) >= 0)
      start = pairOf(line, start - 1, -1);
    while (NAME.test(line[start - 1] ?? '')) start--;
  }
  while (line[end] === '[' && pairOf(line, end, 1) >= 0) end = pairOf(line, end, 1) + 1;
  return [start, end];
}
