import * as z from 'zod';
import { plural } from '../format';
import { formatPath, type JobPath } from '../problem';
import { listOf, quote } from '../text/quote';
import { didYouMean, nearest } from '../text/suggest';
import { isRecord, valueAt } from './json';
import { jobSchema, STEP_KINDS, STEP_DEFINITIONS } from './schema';

/** One way in which a value does not fit the job format. */
export interface FormatError {
  readonly message: string;
  readonly path: JobPath;
  /** The key is at fault, not its value. */
  readonly atKey?: boolean;
}

type Issue = z.core.$ZodIssue;

const MAX_ERRORS = 20;
const TYPE_NAMES: Record<string, string> = {
  number: 'a number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

const subject = (path: JobPath): string => (path.length ? formatPath(path) : 'The job');
const owner = (path: JobPath): string => (path.length ? formatPath(path) : 'the job');
const isStep = (path: JobPath) => path.at(-2) === 'steps' && typeof path.at(-1) === 'number';

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'an object';
  return typeof value === 'string' ? quote(value) : String(value);
}

const markersOf = (step: unknown) =>
  STEP_KINDS.filter((key) => valueAt(step, [key]) !== undefined).map(
    (key) => [key, STEP_DEFINITIONS[key].schema] as const,
  );

/** What the value at `path` may be. */
function schemasAt(root: unknown, path: JobPath): unknown[] {
  const optionsOf = (schema: unknown, depth: number): unknown[] => {
    if (schema instanceof z.ZodUnion) {
      const here = path.slice(0, depth);
      if (isStep(here)) return markersOf(valueAt(root, here)).map(([, step]) => step);
      return schema.options.flatMap((option) => optionsOf(option, depth));
    }
    const wraps = [z.ZodOptional, z.ZodNullable, z.ZodLazy].some((kind) => schema instanceof kind);
    return wraps ? optionsOf((schema as z.ZodOptional).unwrap(), depth) : [schema];
  };
  const childOf = (schema: unknown, key: string | number): unknown => {
    if (schema instanceof z.ZodObject) return valueAt(schema.shape, [key]);
    if (schema instanceof z.ZodArray) return schema.element;
    return schema instanceof z.ZodRecord ? schema.valueType : undefined;
  };
  return path.reduce<unknown[]>(
    (schemas, key, i) => [...new Set(schemas)].flatMap((s) => optionsOf(childOf(s, key), i + 1)),
    [jobSchema],
  );
}

/** The keys that the object at `path` may have, in the order that the format lists them. */
export const keysAt = (root: unknown, path: JobPath): string[] =>
  schemasAt(root, path).flatMap((schema) =>
    schema instanceof z.ZodObject ? Object.keys(schema.shape) : [],
  );

/** The list that a lone value was meant to be, if the format takes that list there. */
function listCure(root: unknown, path: JobPath, value: unknown): string {
  if (typeof value !== 'number' && typeof value !== 'string') return '';
  const text = String(value);
  const isSizes = /^\s*\[?\s*[1-9]\d*([,x\u00d7 ]+\d+)+\s*\]?\s*$/.test(text);
  // Commas outside a call part several entries.
  if (!isSizes && /^\s*\[|,/.test(text.replace(/\(.*\)/, ''))) return '';
  const list = isSizes ? text.match(/\d+/g)!.map(Number) : [value];
  const fits = (schema: unknown) => schema instanceof z.ZodType && schema.safeParse(list).success;
  return schemasAt(root, path).some(fits) ? ` Write [${list.map(describe).join(', ')}].` : '';
}

function wrongType(root: unknown, path: JobPath, expected: readonly string[]): FormatError[] {
  const value = valueAt(root, path);
  if (value === undefined && typeof path.at(-1) === 'string') {
    const parent = path.slice(0, -1);
    const key = String(path.at(-1));
    const siblings = Object.keys(valueAt(root, parent) ?? {});
    const known = keysAt(root, parent);
    // A misspelt key is reported once, as unknown.
    if (siblings.some((name) => !known.includes(name) && nearest(name, known) === key)) return [];
    return [{ path, message: `${subject(parent)} needs ${quote(key)}.` }];
  }
  const numeric = expected.includes('number') && expected.includes('string');
  const names = expected.map((type) =>
    numeric && type === 'string' ? 'an expression in quotes' : (TYPE_NAMES[type] ?? type),
  );
  const cure = expected.includes('array') ? listCure(root, path, value) : '';
  const wanted = listOf([...new Set(names)], 'or');
  return [{ path, message: `${subject(path)} must be ${wanted}, not ${describe(value)}.${cure}` }];
}

function unknownKey(root: unknown, path: JobPath, key: string): FormatError {
  const known = keysAt(root, path).filter((name) => name !== '$schema');
  const help = didYouMean(key, known) || ` It takes ${listOf(known, 'and')}.`;
  const message = `Unknown key ${quote(key)} in ${owner(path)}.${help}`;
  return { path: [...path, key], atKey: true, message };
}

function explainStep(root: unknown, path: JobPath): FormatError[] {
  const step = valueAt(root, path);
  if (!isRecord(step)) return wrongType(root, path, ['object']);
  const [first, second] = markersOf(step);
  if (first && second) {
    const message = `${subject(path)} has both ${quote(first[0])} and ${quote(second[0])}. A step does one thing.`;
    return [{ path: [...path, second[0]], atKey: true, message }];
  }
  if (first) return explainAll(root, path, first[1].safeParse(step).error?.issues ?? []);
  const slip = Object.keys(step).find((key) => key !== 'steps' && nearest(key, STEP_KINDS));
  if (slip) {
    const message = `Unknown key ${quote(slip)} in ${owner(path)}.${didYouMean(slip, STEP_KINDS)}`;
    return [{ path: [...path, slip], atKey: true, message }];
  }
  const keys = listOf(STEP_KINDS.map(quote), 'or');
  return [{ path, message: `${subject(path)} does not say what to do. It needs ${keys}.` }];
}

/** The types that a branch of a union wanted, if the value has none of them. */
function typesWanted(issues: readonly Issue[]): string[] | undefined {
  const [issue] = issues;
  if (!issue || issue.path.length) return undefined;
  if (issue.code === 'invalid_type') return [issue.expected];
  if (issue.code === 'invalid_value') return issue.values.map(describe);
  if (issue.code !== 'invalid_union') return undefined;
  const branches = issue.errors.map(typesWanted);
  return branches.every((types) => types !== undefined) ? branches.flat() : undefined;
}

function explain(root: unknown, path: JobPath, issue: Issue): FormatError[] {
  const value = valueAt(root, path);
  const wanted = typesWanted([{ ...issue, path: [] }]);
  const twoKinds = issue.code === 'unrecognized_keys' && markersOf(value).length > 1;
  if (isStep(path) && (issue.code === 'invalid_union' || twoKinds)) return explainStep(root, path);
  if (wanted) return wrongType(root, path, wanted);
  switch (issue.code) {
    case 'invalid_union':
      return explainAll(root, path, issue.errors.find((branch) => !typesWanted(branch)) ?? []);
    case 'unrecognized_keys':
      return issue.keys.slice(0, MAX_ERRORS).map((key) => unknownKey(root, path, key));
    case 'invalid_key': {
      const cause = 'takes letters, digits and _, and does not begin with a digit';
      const name = `${quote(String(path.at(-1)))} in ${owner(path.slice(0, -1))}`;
      return [{ path, atKey: true, message: `${name} is not a valid name. A name ${cause}.` }];
    }
    case 'too_small':
    case 'too_big': {
      const small = issue.code === 'too_small';
      const limit = Number(small ? issue.minimum : issue.maximum);
      const bound = small ? 'at least' : 'at most';
      if (value === '') return [{ path, message: `${subject(path)} is empty.` }];
      const rule = Array.isArray(value)
        ? `takes ${bound} ${plural(limit, 'entry', 'entries')}, but has ${value.length}`
        : `must be ${bound} ${limit}, not ${describe(value)}`;
      return [{ path, message: `${subject(path)} ${rule}.` }];
    }
    default:
      return [
        { path, message: `${subject(path)} cannot be ${describe(value)}: ${issue.message}.` },
      ];
  }
}

/** Puts the schema's issues with the value at `base` into plain sentences. */
export function explainAll(root: unknown, base: JobPath, issues: readonly Issue[]): FormatError[] {
  // Zod holds text that stands for a list to the list's length, too.
  const follows = ({ path }: Issue, last?: Issue) =>
    last?.code === 'invalid_type' && String(last.path) === String(path);
  return issues
    .filter((issue, i) => !follows(issue, issues[i - 1]))
    .slice(0, MAX_ERRORS)
    .flatMap((issue) => explain(root, [...base, ...(issue.path as JobPath)], issue))
    .slice(0, MAX_ERRORS);
}
