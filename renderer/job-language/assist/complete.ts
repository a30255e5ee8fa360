import { createScanner, getLocation, parse } from 'jsonc-parser';
import * as z from 'zod';
import { CONSTANTS, FUNCTIONS } from '../../../shared/expression/functions';
import { GPU } from '../../../shared/job/gpu';
import { isRecord, valueAt } from '../../../shared/job/json';
import { samplerSchema } from '../../../shared/job/schema';
import { takesMemory, type KernelInfo } from '../../../shared/kernel';
import type { JobPath } from '../../../shared/problem';
import { meaningAt } from '../../job-names/meanings';
import {
  argumentAt,
  countersAt,
  isName,
  keysOf,
  launchAt,
  NAMES,
  type JobAndKernels,
} from '../../job-names/names';
import { declarationOf } from '../../launch/edits/fields';
import { SUMMARIES } from './describe';
import { alternativesOf, isStepPath, shapesAt, type Shape } from './shapes';

export interface Suggestion {
  readonly label: string;
  readonly kind: 'key' | 'name' | 'variable' | 'function' | 'value';
  /** In snippet syntax. */
  readonly insert: string;
  readonly detail?: string;
  readonly documentation?: string;
}

export interface Completion {
  /** The text that a suggestion replaces. */
  readonly start: number;
  readonly end: number;
  readonly suggestions: readonly Suggestion[];
}

const literal = (value: unknown) => JSON.stringify(value).replace(/[$\\}]/g, '\\$&');
const SKELETONS: Record<string, string> = { object: '{ $1 }', array: '[$1]', string: '"$1"' };

function skeletonOf(shape: Shape): string {
  const types = new Set(alternativesOf(shape).flatMap(({ type }) => type));
  return (types.size === 1 && SKELETONS[[...types][0] ?? '']) || '$1';
}

/** Keys that the schema can't know: the names of arguments, fields, buffers and params. */
function ownKeys(context: JobAndKernels, path: JobPath): [name: string, detail?: string][] {
  const table = { expect: 'buffers', 'tune,params': 'params' }[path.join()];
  if (table) return keysOf(context.job, table).map((name) => [name]);
  const { kernel, inside } = launchAt(context, path) ?? {};
  if (!kernel || !inside) return [];
  if (!inside.length) return kernel.args.map((arg) => [arg.name, declarationOf(arg)]);
  const arg = argumentAt(context, path);
  if (arg?.kind === 'local') return [['local', 'the number of elements']];
  if (arg?.kind === 'sampler') return Object.keys(samplerSchema.shape).map((key) => [key]);
  const type = inside.slice(1).reduce((outer, key) => {
    if (outer?.kind === 'array') return outer.element;
    return outer?.kind === 'struct' ? outer.fields.find((f) => f.name === key)?.type : undefined;
  }, arg?.layout);
  return type?.kind === 'struct' ? type.fields.map((field) => [field.name, field.type.name]) : [];
}

function keys(context: JobAndKernels, path: JobPath, hasValue: boolean): Suggestion[] {
  const shapes = shapesAt(context.job, path);
  const undecided = isStepPath(path) && shapes.length > 1;
  const key = (label: string, value: string, rest: Partial<Suggestion>): Suggestion => ({
    ...{ label, kind: 'key', ...rest },
    insert: literal(label) + (hasValue ? '' : `: ${value}`),
  });
  const fromSchema = shapes.flatMap(({ properties = {}, required }) =>
    Object.entries(properties)
      .filter(([name]) => !undecided || name === required?.[0])
      .map(([name, shape]) => key(name, skeletonOf(shape), { documentation: shape.description })),
  );
  const own = ownKeys(context, path).map(([name, detail]) => key(name, '$1', { detail }));
  const present = valueAt(context.job, path);
  return [...own, ...fromSchema].filter(
    ({ label }) => !(isRecord(present) && Object.hasOwn(present, label)),
  );
}

const named = (context: JobAndKernels, kind: keyof typeof NAMES): Suggestion[] =>
  NAMES[kind](context).map((label) => ({
    label,
    kind: 'name',
    insert: literal(label),
    detail: SUMMARIES[kind]?.(context, label),
  }));

function terms(context: JobAndKernels, path: JobPath, readsBuffers: boolean): Suggestion[] {
  const variable = (label: string, detail?: string): Suggestion => ({
    label,
    kind: 'variable',
    insert: label,
    detail,
  });
  const buffers = readsBuffers ? named(context, 'buffer') : [];
  return [
    ...(path.at(-1) === 'expr' ? [variable('i', "the element's index")] : []),
    ...countersAt(context.job, path).map((name) => variable(name, 'the number of the pass')),
    ...keysOf(context.job, 'params').map((name) =>
      variable(name, SUMMARIES.expression!(context, name)),
    ),
    ...(path[0] === 'params' ? [variable(GPU, '1 on a GPU, 0 on any other device')] : []),
    ...buffers.map((buffer) => ({ ...buffer, insert: `${buffer.label}[$1]` })),
    ...[...FUNCTIONS.keys()].map((label): Suggestion => ({
      label,
      kind: 'function',
      insert: `${label}($1)`,
    })),
    ...[...CONSTANTS.keys()].map((label): Suggestion => ({ label, kind: 'value', insert: label })),
  ];
}

function choices(context: JobAndKernels, path: JobPath): Suggestion[] {
  const sampler = argumentAt(context, path)?.kind === 'sampler';
  // To the schema a sampler is any object: only the kernel's signature tells.
  const own = sampler && valueAt(z.toJSONSchema(samplerSchema), ['properties', path.at(-1)!]);
  const listed = (own ? [own as Shape] : shapesAt(context.job, path)).flatMap((shape) => {
    if ('const' in shape) return [shape.const];
    return shape.enum ?? (shape.type === 'boolean' ? [true, false] : []);
  });
  return listed.map((value) => ({ label: String(value), kind: 'value', insert: literal(value) }));
}

/** The token around or just before `offset`. */
function tokenAt(text: string, offset: number) {
  const scanner = createScanner(text, false);
  do scanner.scan();
  while (scanner.getPosition() < offset && scanner.getPosition() < text.length);
  const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
  return { start, end, token: text.slice(start, end) };
}

/** What may be typed at `offset` of a job file, which need not be valid. */
export function completeAt(
  text: string,
  offset: number,
  kernels: readonly KernelInfo[],
): Completion {
  const { token, ...around } = tokenAt(text, offset);
  const quoted = token.startsWith('"');
  const range = quoted || /^\w/.test(token) ? around : { start: offset, end: offset };
  const closed = quoted && token.length > 1 && token.endsWith('"') && offset === range.end;
  if (closed || token.startsWith('/')) return { ...range, suggestions: [] };

  // With an empty text in place of what is being typed, the rest reads as it will in the end.
  const [before, after] = [text.slice(0, range.start), text.slice(range.end)];
  const { path, isAtPropertyKey } = getLocation(`${before}""${after}`, range.start + 1);
  const hasValue = /^\s*:/.test(after);
  const filler = isAtPropertyKey && !hasValue ? '"":0,' : '""';
  const context = { job: parse(before + filler + after) as unknown, kernels };
  if (isAtPropertyKey) return { ...range, suggestions: keys(context, path.slice(0, -1), hasValue) };

  const arg = argumentAt(context, path);
  const meaning = arg && takesMemory(arg) ? 'buffer' : meaningAt(context.job, path);
  if (!meaning || isName(meaning) || arg?.kind === 'sampler') {
    const names = isName(meaning) ? named(context, meaning) : [];
    const others = meaning === 'buffer' ? [] : choices(context, path);
    return { ...range, suggestions: [...names, ...others] };
  }
  const typed = text.slice(range.start, offset);
  if (meaning === 'template' && !/\$\{[^}]*$/.test(typed)) return { ...range, suggestions: [] };
  const all = terms(context, path, meaning === 'formula');
  if (quoted) {
    const start = offset - /\w*$/.exec(typed)![0].length;
    const inNumber = /^\d/.test(text.slice(start, offset));
    return { start, end: offset, suggestions: inNumber ? [] : all };
  }
  const variables = /^\d/.test(typed) ? [] : all.filter(({ kind }) => kind === 'variable');
  return { ...range, suggestions: variables.map((v) => ({ ...v, insert: literal(v.label) })) };
}
