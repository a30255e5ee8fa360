import type { InactiveReport } from '../../../shared/language/navigation';
import type { FrontEnd, FrontEndRequest } from '../../clang/front-end';
import type { SourceMap } from '../../source/source-map';
import type { Insertion, ProgramWords, Segment } from './program-words';

/** The segments that the compiler reads, each with its turn the first time. */
export type Turns = ReadonlyMap<Segment, number>;

/** Clang's preprocessor, on the program with some text put in. */
export type Preprocess = (
  program: ProgramWords,
  insertions: readonly Insertion[],
) => Promise<string>;

export const preprocessor =
  (frontEnd: FrontEnd, request: FrontEndRequest): Preprocess =>
  (program, insertions) => {
    const source = program.withInsertions(insertions);
    return frontEnd.preprocess({ ...request, program: { ...request.program, source } });
  };

const MARK = 'clwb_segment_';

/** Has each segment define a macro, and sees which of those the preprocessor meets. */
export async function turnsOf(program: ProgramWords, preprocess: Preprocess): Promise<Turns> {
  const { segments } = program;
  const marks = segments.map(({ file, start }, i) => {
    return { file, offset: start, text: `\n#define ${MARK}${i}\n` };
  });
  const turns = new Map<Segment, number>();
  const output = await preprocess(program, marks);
  for (const [, index] of output.matchAll(new RegExp(`^#define ${MARK}(\\d+)`, 'gm'))) {
    const segment = segments[Number(index)]!;
    if (!turns.has(segment)) turns.set(segment, turns.size);
  }
  return turns;
}

/** A header that is never reached has none: its own conditions were not tried. */
export function inactiveRanges({ segments }: ProgramWords, turns: Turns, map: SourceMap) {
  const runs: Pick<Segment, 'file' | 'start' | 'end'>[] = [];
  let reached = false;
  segments.forEach((segment, i) => {
    if (!segment.after)
      reached = turns.has(segment) && !map.headers.get(segment.file.name)?.standsFor;
    if (!reached || turns.has(segment)) return;
    const last = runs.at(-1);
    // An #else after a branch that is left out was weighed, so it is not dimmed.
    const goesOn = last && !turns.has(segments[i - 1]!) && !isWeighed(segments, turns, i);
    if (goesOn) last.end = segment.end;
    else runs.push({ ...segment });
  });
  return runs.flatMap(({ file, start, end }): InactiveReport['inactive'] => {
    const text = file.slice(start, end);
    if (!text.trim()) return [];
    const from = end - Buffer.byteLength(text.trimStart());
    const to = start + Buffer.byteLength(text.trimEnd().replace(/.$/u, ''));
    const [first, last] = [from, to].map((offset) => {
      const { line, column } = file.tokenAt(offset);
      return map.locate(file.name, line, column);
    });
    if (!first?.file || first.file !== last?.file) return [];
    const begin = { line: first.line!, column: first.column! };
    return [{ file: first.file, start: begin, end: { line: last.line!, column: last.endColumn! } }];
  });
}

/** The directive before a segment is an `#elif` or `#else` of an `#if` that the compiler reads. */
function isWeighed(segments: readonly Segment[], turns: Turns, index: number): boolean {
  if (!segments[index]!.after!.name.startsWith('el')) return false;
  for (let [i, depth] = [index - 1, 0]; segments[i]?.after; i--) {
    const { name } = segments[i]!.after!;
    if (name === 'endif') depth++;
    else if (name.startsWith('if') && !depth--) return turns.has(segments[i - 1]!);
  }
  return false;
}
