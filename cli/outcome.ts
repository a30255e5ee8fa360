import { fstatSync, writeFileSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { promisify } from 'node:util';
import { fileErrorReason } from '../engine/source/documents';
import { formatPath, isError, problem, type Place, type Problem } from '../shared/problem';
import type { Report } from '../shared/task';
import type { Outcome } from './command';
import { paint, plain } from './terminal';

export const BAD_FILE = 2;
const STOPPED = 130;

export function exitStatus({ status, stopped, device, problems }: Report): number {
  if (status === 'ok') return 0;
  if (stopped) return STOPPED;
  const kinds = problems.filter(isError).map(({ kind }) => kind);
  if (kinds.includes('input')) return BAD_FILE;
  return kinds.includes('device') && !device ? 3 : 1;
}

/** Relative to the working directory, where the file is inside it. */
export function shortened<P extends Place>(place: P): P {
  if (!place.file) return place;
  const file = relative('.', place.file);
  return file.startsWith('..') || isAbsolute(file) ? place : { ...place, file };
}

const placeText = ({ file, line, column }: Place): string =>
  file ? [file, line, column].filter(Boolean).join(':') : '';

/** In a compiler's form, which editors and terminals turn into links. */
function problemText(problem: Problem): string {
  const { severity, message, name, code, path, related = [], hints = [], fixes = [] } = problem;
  const place = placeText(problem) || (path ? formatPath(path) : '');
  const label = paint(severity === 'error' ? 'red' : 'yellow', `${severity}:`, process.stderr);
  const named = name && !message.includes(name) ? `${name}, ${code}` : problem.rule;
  const tag = named ? ` [${named}]` : '';
  const notes = [
    ...related.map((note) => `${placeText(note)}: note: ${note.message}`),
    ...hints,
    ...fixes.map((fix) => `Fix: ${fix.title}`),
  ];
  const lead = `${place && `${plain(place)}: `}${label} ${plain(message)}${tag}`;
  return [lead, ...notes.map(plain)].join('\n').replaceAll('\n', '\n  ');
}

const withShortPaths = (problem: Problem): Problem => ({
  ...shortened(problem),
  related: problem.related?.map(shortened),
});

export function printProblems(problems: readonly Problem[]): void {
  for (const problem of problems) process.stderr.write(`${problemText(withShortPaths(problem))}\n`);
}

/** Gives false, and says why, if the text did not arrive. */
async function writeOut(text: string): Promise<boolean> {
  const { stdout } = process;
  try {
    // Node's stream for a file takes a write that a full disk cut short for a whole one.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text);
    else await promisify<string>(stdout.write.bind(stdout))(text);
    return true;
  } catch (error) {
    // A reader that has had enough, such as `head`, is no failure of ours.
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return true;
    const message = `Can't write to standard output: ${fileErrorReason(error)}.`;
    process.stderr.write(`${problemText(problem('input', message))}\n`);
    return false;
  }
}

/** Gives false if standard output did not take it. */
export async function print({ report, json, text }: Outcome, asJson: boolean): Promise<boolean> {
  const { status, stopped, device } = report;
  const problems = report.problems.map(withShortPaths);
  if (asJson) {
    const named = device && { name: device.name, platform: device.platform, host: device.host };
    const whole = {
      status,
      stopped,
      device: named ?? null,
      problems,
      printf: '',
      events: [],
      ...json,
    };
    return writeOut(`${JSON.stringify(whole)}\n`);
  }
  const written = !text || (await writeOut(`${text}\n`));
  printProblems(report.problems);
  if (stopped) process.stderr.write('Stopped.\n');
  return written;
}
