import type { DeviceDescription } from '../../../shared/device/model';
import type { Fix, Problem } from '../../../shared/problem';
import type { ProgramSpec } from '../../source/assemble';
import type { SourceFile } from '../../source/includes';
import { linesOf } from '../../source/source-map';

export interface BuildContext {
  readonly spec: ProgramSpec;
  readonly files: readonly SourceFile[];
  readonly device: DeviceDescription;
  /** Every device that the user could choose instead. */
  readonly devices: readonly DeviceDescription[];
}

export type Advice = Partial<Pick<Problem, 'message' | 'hints' | 'fixes' | 'related'>>;

export interface ProblemContext extends BuildContext {
  readonly problem: Problem;
  /** The names that the compiler took for types, anywhere in the build. */
  readonly unknownTypes: ReadonlySet<string>;
  /** Some of the program is in another language. */
  readonly foreign: boolean;
}

/** Recognizes a compiler's message. `advise` gets the pattern's first group, and may decline. */
export interface Rule {
  readonly pattern: RegExp;
  readonly advise: (subject: string, found: ProblemContext) => Advice | undefined;
}

export const UNKNOWN_NAME =
  /(?:undeclared identifier|unknown type name|(?:implicit declaration of|undeclared) function) '(\w+)'/;

/** A program has one `-cl-std`, so a new one replaces the old. */
export function addOption(option: string, { spec }: BuildContext): Fix {
  const kept = option.startsWith('-cl-std=')
    ? spec.options.replace(/-cl-std=\S+\s*/g, '')
    : spec.options;
  return {
    title: `Add ${option} to the build options`,
    job: [{ path: ['options'], value: `${kept.trim()} ${option}`.trim() }],
  };
}

/** Replaces the nearest `word` at or before the problem, in its parameter. None if a macro hides it. */
export function replaceWord(word: string, text: string, { problem, files }: ProblemContext): Fix[] {
  const { file, line, column: at } = problem;
  const source = files.find(({ path }) => path === file);
  if (!source || !line || !at) return [];
  const content = linesOf(source)[line - 1] ?? '';
  const column = [...content.matchAll(new RegExp(`\\b${word}\\b`, 'g'))]
    .map(({ index }) => [...content.slice(0, index)].length + 1)
    .filter((start) => start <= at)
    .at(-1);
  if (!column || [...content].slice(column, at - 1).includes(',')) return [];
  const edit = { file: source.path, line, column, endColumn: column + word.length, text };
  return [{ title: `Change ${word} to ${text}`, text: [edit] }];
}
