import { NAME } from '../../../shared/c/lexer';
import { identifier } from '../../../shared/job/format/values';
import { CONSTANTS, FUNCTIONS } from '../../../shared/expression/functions';
import { applyJobEdits, renameKey } from '../../../shared/job/edit';
import { readJson } from '../../../shared/job/json';
import type { Meaning } from '../../../shared/job/steps/kind';
import { fail, type JobEdit, type JobPath } from '../../../shared/problem';
import { quote } from '../../../shared/text/quote';
import { mentionsOf, type Mention } from '../../job-names/meanings';
import { keysOf, NAMES, stepsOf } from '../../job-names/names';

export type Renamable = 'buffer' | 'param' | 'queue' | 'event';

type Rewrite = (text: string, from: string, to: string) => string;

const INDEXED = new RegExp(
  String.raw`(?<![\p{IDC}$.])${NAME}(?=\s*\[)|(?<=\bsize\s*\(\s*)${NAME}`,
  'gu',
);
const VARIABLE = new RegExp(String.raw`(?<![\p{IDC}$.])${NAME}(?![\p{IDC}$]|\s*[[(])`, 'gu');

const whole: Rewrite = (text, from, to) => (text === from ? to : text);
const indexed: Rewrite = (text, from, to) => text.replace(INDEXED, (word) => whole(word, from, to));
const variable: Rewrite = (text, from, to) =>
  // A data file's name stands in single quotes.
  text.replace(/'[^']*'|[^']+/g, (part) =>
    part.startsWith("'") ? part : part.replace(VARIABLE, (word) => whole(word, from, to)),
  );
const interpolated =
  (rewrite: Rewrite): Rewrite =>
  (text, from, to) =>
    text.replace(/(?<=\$\{)[^}]*/g, (expression) => rewrite(expression, from, to));

interface Kind {
  /** The objects that have the name as a key. */
  readonly tables: readonly JobPath[];
  readonly uses: Partial<Record<Meaning, Rewrite>>;
  readonly taken: (job: unknown) => string[];
}

// An argument's value may name either.
const valueNames = (job: unknown) => [...keysOf(job, 'buffers'), ...keysOf(job, 'params')];

const KINDS: Readonly<Record<Renamable, Kind>> = {
  buffer: {
    tables: [['buffers'], ['expect']],
    uses: {
      ...{ buffer: whole, expression: indexed, formula: indexed, value: indexed },
      argument: (text, from, to) => (text === from ? to : indexed(text, from, to)),
      template: interpolated(indexed),
    },
    taken: valueNames,
  },
  param: {
    tables: [['params'], ['tune', 'params']],
    uses: {
      ...{ expression: variable, formula: variable, argument: variable, value: variable },
      template: interpolated(variable),
    },
    taken: (job) => [
      ...[...valueNames(job), 'i', ...CONSTANTS.keys(), ...FUNCTIONS.keys()],
      ...stepsOf(job).flatMap(({ step }) => ('as' in step && step.as) || []),
    ],
  },
  queue: {
    tables: [['queues']],
    uses: { queue: whole },
    taken: (job) => NAMES.queue({ job, kernels: [] }),
  },
  event: {
    tables: [],
    uses: { event: whole, userEvent: whole },
    taken: (job) => NAMES.event({ job, kernels: [] }),
  },
};

export function checkName(name: string): string {
  if (name !== '__proto__' && identifier.safeParse(name).success) return name;
  return fail('input', `${quote(name)} is not a name. Use letters, digits and _, no digit first.`);
}

export function checkNewName(job: unknown, kind: Renamable, name: string): string {
  if (KINDS[kind].taken(job).includes(name)) fail('input', `The name ${name} is taken.`);
  return checkName(name);
}

function rewritten(job: unknown, kind: Renamable, from: string, to: string): Mention[] {
  return mentionsOf(job).flatMap((mention) => {
    const text = KINDS[kind].uses[mention.meaning]?.(mention.text, from, to) ?? mention.text;
    return text === mention.text ? [] : { ...mention, text };
  });
}

/** The places that use a name. */
export const usesOf = (job: unknown, kind: Renamable, name: string): JobPath[] =>
  rewritten(job, kind, name, '').map(({ path }) => path);

/** Changes a name where it is declared and wherever it is used. */
export function rename(text: string, kind: Renamable, from: string, to: string): string {
  if (from === to) return text;
  const job = readJson(text, 'job');
  checkNewName(job, kind, to);
  const edits: JobEdit[] = rewritten(job, kind, from, to).map((m) => ({
    path: m.path,
    value: m.text,
  }));
  for (const { step, path } of kind === 'event' ? stepsOf(job) : []) {
    if ('id' in step && step.id === from) edits.push({ path: [...path, 'id'], value: to });
    if ('userEvent' in step && step.userEvent === from) {
      edits.push({ path: [...path, 'userEvent'], value: to });
    }
  }
  return KINDS[kind].tables.reduce(
    (renamed, table) => renameKey(renamed, [...table, from], to),
    applyJobEdits(text, edits),
  );
}
