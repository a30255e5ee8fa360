import { basename } from 'node:path';
import { formatPath, type Problem, problem } from '../../shared/problem';
import { type SourceMap, splitLines } from '../source/source-map';
import { readClangLine } from './clang';
import type { DriverPlace } from './diagnostic';
import { readPoclLine } from './pocl';

const READERS = [readPoclLine, readClangLine];

/** NVIDIA says this of every kernel. */
const NOISE = /overriding noinline attribute/;

/** The problems in a driver's build log, at their places in the user's files. */
export function readBuildLog(log: string, map: SourceMap): Problem[] {
  const locate = (place?: DriverPlace) => place && map.locate(place.file, place.line, place.column);
  const problems: Problem[] = [];
  const relate = (message: string, place?: DriverPlace) => {
    const [last, origin] = [problems.at(-1), locate(place)];
    if (!last || !origin?.file) return;
    problems.splice(-1, 1, { ...last, related: [...(last.related ?? []), { message, ...origin }] });
  };

  for (const line of splitLines(log)) {
    const diagnostic = READERS.map((read) => read(line)).find(Boolean);
    if (!diagnostic || NOISE.test(line)) continue;
    const { level, message, place, spelling } = diagnostic;
    if (level === 'note') {
      relate(message, place);
    } else {
      problems.push(problem('build', message, { severity: level, ...locate(place) }));
      relate('expanded from a macro', spelling);
    }
  }
  return problems;
}

/** The log with the user's file names and lines in place of the driver's. */
export function translateLog(log: string, map: SourceMap): string {
  const places = /(<[a-z ]+>|[^\s=<>]+?):(\d+)(?::(\d+))?/g;
  return splitLines(log)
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
