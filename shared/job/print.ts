import type { JobPath } from '../problem';
import { formatScalar } from '../types/scalars';
import { isRecord } from './json';
import type { Job } from './schema';

const WIDTH = 100;

export interface Layout {
  /** Of the line on which the value begins. */
  readonly indent: string;
  /** One level of indentation. */
  readonly unit: string;
  readonly eol: string;
}

const entriesOf = (value: object): [string, unknown][] =>
  Object.entries(value).filter(([, item]) => item !== undefined);

export const keyText = (key: string | number): string =>
  typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';

export function printInline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(printInline).join(', ')}]`;
  if (isRecord(value)) {
    const entries = entriesOf(value).map(([key, item]) => keyText(key) + printInline(item));
    return entries.length ? `{ ${entries.join(', ')} }` : '{}';
  }
  const beyondJson = typeof value === 'bigint' || (typeof value === 'number' && !isFinite(value));
  return JSON.stringify(beyondJson ? formatScalar('double', value) : (value ?? null));
}

/** The job, its buffers and its steps always get a line an entry. */
export const isTall = (path: JobPath): boolean =>
  path.length === 0 || path.at(-1) === 'steps' || (path.length === 1 && path[0] === 'buffers');

function packed(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    if ((lines.at(-1)?.length ?? width) + item.length + 3 > width) lines.push(item);
    else lines[lines.length - 1] += `, ${item}`;
  }
  return lines;
}

/** The value at `path` as text: on one line where it fits. */
export function printValue(value: unknown, path: JobPath, layout: Layout): string {
  const inline = printInline(value);
  if (typeof value !== 'object' || value === null || inline.length === 2) return inline;
  const room = WIDTH - layout.indent.length - keyText(path.at(-1) ?? 0).length;
  if (inline.length < room && !isTall(path) && !('steps' in value)) return inline;

  const indent = layout.indent + layout.unit;
  const list = Array.isArray(value);
  const entries = list ? [...value.entries()] : entriesOf(value);
  const items = entries.map(
    ([key, item]) => keyText(key) + printValue(item, [...path, key], { ...layout, indent }),
  );
  const lines = list && !value.some(isRecord) ? packed(items, WIDTH - indent.length) : items;
  const body = lines.map((line) => indent + line).join(`,${layout.eol}`);
  return [list ? '[' : '{', body, layout.indent + (list ? ']' : '}')].join(layout.eol);
}

export const formatJob = (job: Job): string =>
  `${printValue(job, [], { indent: '', unit: '  ', eol: '\n' })}\n`;
