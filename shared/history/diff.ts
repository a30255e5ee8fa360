import { structuredPatch } from 'diff';
import { difference } from '../text/difference';
import type { Version } from './model';

export interface DiffLine {
  readonly sign: '+' | '-' | ' ';
  /** In the old text for a removed line, else in the new. */
  readonly number: number;
  readonly text: string;
  /** Of a line that replaces another or is replaced: the stretch in which the two differ. */
  changed?: readonly [from: number, to: number];
}

export interface FileDiff {
  readonly path: string;
  /** Stretches of changed lines, each with a few around it. Absent if there are too many. */
  readonly hunks?: readonly (readonly DiffLine[])[];
}

/** The cost grows with the square of this, and the window must not freeze. */
const MAX_EDITS = 1000;

/** An editor may change these unasked, and no compiler minds. */
export const withPlainLineEnds = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/([^\n])$/, '$1\n');

/** Pairs each run of removed lines with the run of as many added ones that follows it. */
function markReplacements(lines: DiffLine[]): DiffLine[] {
  const signs = lines.map(({ sign }) => sign).join('');
  for (const { index, 1: removed = '', 2: added = '' } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let i = index; i < index + added.length; i++) {
      const [old, now] = [lines[i]!, lines[i + added.length]!];
      const { start, end, text } = difference(old.text, now.text);
      old.changed = [start, end];
      now.changed = [start, start + text.length];
    }
  }
  return lines;
}

function hunksOf(before: string, after: string): FileDiff['hunks'] {
  const options = { context: 2, maxEditLength: MAX_EDITS };
  return structuredPatch('', '', before, after, '', '', options)?.hunks.map((hunk) => {
    let [old, now] = [hunk.oldStart - 1, hunk.newStart - 1];
    const lines = hunk.lines.map((line) => {
      const sign = line[0] as DiffLine['sign'];
      if (sign !== '+') old++;
      if (sign !== '-') now++;
      return { sign, number: sign === '-' ? old : now, text: line.slice(1) };
    });
    return markReplacements(lines);
  });
}

/** The files that differ. One that a version lacks counts as empty there. */
export function diffVersions(before: Version, after: Version): FileDiff[] {
  return Object.keys({ ...after, ...before }).flatMap((path) => {
    const [old, now] = [
      withPlainLineEnds(before[path] ?? ''),
      withPlainLineEnds(after[path] ?? ''),
    ];
    return old === now ? [] : { path, hunks: hunksOf(old, now) };
  });
}
