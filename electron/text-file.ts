import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';

const BOM = Buffer.from('\ufeff');
const LINE_END = /\r\n|\r|\n/g;

/** Past this many changed lines the file counts as rewritten, which keeps a save quick. */
const MAX_EDITS = 2000;

const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

function commonestEnd(text: string): string {
  const ends: readonly string[] = text.match(LINE_END) ?? [];
  const count = (end: string) => ends.filter((other) => other === end).length;
  return ['\n', '\r\n', '\r'].sort((a, b) => count(b) - count(a))[0]!;
}

/** A file as the editor holds it: no byte-order mark, and one kind of line end. */
export function textOf(bytes: Uint8Array): string {
  const text = decode(bytes);
  return text.replace(LINE_END, commonestEnd(text) === '\r\n' ? '\r\n' : '\n');
}

/** For each new line, the old line that it is or that it replaces. */
function originsOf(before: string[], after: string[]): (number | undefined)[] {
  const origins: (number | undefined)[] = [];
  let next = 0;
  let replaced: number[] = [];
  for (const { added, removed, count } of diffArrays(before, after, {
    maxEditLength: MAX_EDITS,
  }) ?? []) {
    if (!added) replaced = [];
    for (let i = 0; i < count; i++) {
      if (removed) replaced.push(next++);
      else origins.push(added ? replaced[i] : next++);
    }
  }
  return origins;
}

/**
 * The bytes for `text`, written as `original` was: its byte-order mark, each line's own end, and
 * the very bytes of each unchanged line. If `original` is not UTF-8 its encoding is unknown, so a
 * changed line beyond ASCII gives `undefined`, unless `convert` allows UTF-8 throughout.
 */
export function bytesOf(text: string, original: Buffer, convert = false): Buffer | undefined {
  const mark = original.subarray(0, BOM.equals(original.subarray(0, 3)) ? BOM.length : 0);
  // One character a byte, so that bytes of any encoding can be cut into lines and put back.
  const raw = original.toString('latin1', mark.length);
  const [rawLines, ends] = [raw.split(LINE_END), raw.match(LINE_END) ?? []];
  const usualEnd = commonestEnd(ends.length ? raw : text);
  const foreign = !convert && !isUtf8(original);

  const before = decode(original).split(LINE_END);
  const after = text.split(LINE_END);
  const uniform = !foreign && ends.every((end) => end === usualEnd);
  if (uniform) return Buffer.concat([mark, Buffer.from(after.join(usualEnd))]);

  const origins = originsOf(before, after);
  const parts = [mark];
  let lastEnd = '';
  for (const [index, line] of after.entries()) {
    const origin = origins[index] ?? -1;
    const kept = foreign && before[origin] === line;
    if (foreign && !kept && /[^\0-\x7f]/.test(line)) return undefined;
    let end = index === after.length - 1 ? '' : (ends[origin] ?? usualEnd);
    // CR and then LF would read as one line end.
    if (lastEnd === '\r' && !line && end === '\n') end = '\r';
    lastEnd = end;
    parts.push(kept ? Buffer.from(rawLines[origin] + end, 'latin1') : Buffer.from(line + end));
  }
  return Buffer.concat(parts);
}
