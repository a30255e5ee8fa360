import { basename } from 'node:path';
import { formatPath, type Problem, problem } from '../../shared/problem';
import { type SourceMap, splitLines } from '../source/source-map';
import { findUse } from '../source/uses';
import { readClangLine } from './clang';
import type { DriverPlace } from './diagnostic';
import { readEdgLine } from './edg';
import { readLinkerLine } from './linker';
import { readPoclLine } from './pocl';
import { withKnownSourceName } from './source-name';

const READERS = [readLinkerLine, readPoclLine, readClangLine, readEdgLine];

/** NVIDIA says this of every kernel. */
const NOISE = /overriding noinline attribute/;

/** The line that points into quoted source. The quote itself could be anything. */
const CARET = /^[\s|~]*\^[\s~]*$/;

/** The problems in a driver's build log, at their places in the user's files. */
export function readBuildLog(log: string, map: SourceMap): Problem[] {
  const locate = (place?: DriverPlace) => place && map.locate(place.file, place.line, place.column);
  const problems: Problem[] = [];
  const relate = (message: string, place?: DriverPlace) => {
    const [last, origin] = [problems.at(-1), locate(place)];
    if (!last || !origin?.file) return;
    problems.splice(-1, 1, { ...last, related: [...(last.related ?? []), { message, ...origin }] });
  };

  const lines = splitLines(withKnownSourceName(log, map));
  for (const line of lines.filter((_, i) => !CARET.test(lines[i + 1] ?? ''))) {
    const diagnostic = READERS.map((read) => read(line)).find(Boolean);
    if (!diagnostic || NOISE.test(line)) continue;
    const { level, message, place, spelling, symbol, hint } = diagnostic;
    if (level === 'note') {
      relate(message, place);
    } else {
      const origin = symbol ? findUse(map.everyFile, symbol) : locate(place);
      const hints = hint && { hints: [hint] };
      problems.push(problem('build', message, { severity: level, ...origin, ...hints }));
      relate('expanded from a macro', spelling);
    }
  }
  return problems;
}

/** The log with the user's file names and lines in place of the driver's. */
export function translateLog(log: string, map: SourceMap): string {
  const places = /(<[a-z ]+>|[^\s=<>]+?):(\d+)(?::(\d+))?/g;
  return splitLines(withKnownSourceName(log, map))
    .filter((line) => !NOISE.test(line))
    .join('\n')
    .replace(places, (whole, file: string, line: string, column?: string) => {
      const origin = map.locate(file, Number(line), Number(column));
      if (origin?.path) return formatPath(origin.path);
      if (!origin?.file) return whole;
      return [basename(origin.file), origin.line, origin.column].filter(Boolean).join(':');
    })
    .trim();
}
