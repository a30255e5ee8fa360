import { evaluate, type Scope } from '../../../shared/expression/compile';
import { formatCount } from '../../../shared/format';
import { isRecord } from '../../../shared/job/json';
import { printInline } from '../../../shared/job/print';
import type { Numeric, Value } from '../../../shared/job/schema';
import type { KernelArg } from '../../../shared/kernel';
import { formatScalar } from '../../../shared/types/scalars';

/** What was typed into a field, as a job holds it: a number where that loses nothing. */
export function numericOf(typed: string): Numeric {
  const text = typed.trim();
  const value = Number(text);
  const decimal = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(value);
  const lossy = (/^-?\d+$/.test(text) && !Number.isSafeInteger(value)) || Object.is(value, -0);
  return decimal && !lossy ? value : text;
}

/** `H, max(W, 2)` or `3 × 4`, with or without brackets around it. Numbers may also be spaced. */
export function listFrom(typed: string): Value[] {
  const text = typed.trim();
  const list = text.startsWith('[') ? text : `[${text}]`;
  try {
    const parsed: unknown = JSON.parse(list);
    if (/[[{"]/.test(list.slice(1)) && !/\bnull\b/.test(list)) return parsed as Value[];
  } catch {
    // Expressions without quotes are not JSON.
  }
  const inside = list.slice(1).replace(/\]$/, '');
  const words = inside.trim().split(/\s+/);
  if (words.every((word) => /^-?[\d.]+(e[+-]?\d+)?$/i.test(word))) return words.map(numericOf);
  const items = [''];
  let depth = 0;
  for (const character of inside) {
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
    if (depth === 0 && ',;×'.includes(character)) items.push('');
    else items[items.length - 1] += character;
  }
  return items.filter((item) => item.trim()).map(numericOf);
}

/** One value, or a list of them for a vector. */
export function valueFrom(typed: string): Value | undefined {
  const items = listFrom(typed);
  return items.length > 1 ? items : items[0];
}

/** A value of a job as a field shows it. */
export function textOf(value: unknown): string {
  if (value === undefined) return '';
  if (typeof value === 'string') return value;
  if (!Array.isArray(value)) return printInline(value);
  const nested = value.some((item) => Array.isArray(item) || isRecord(item));
  return nested ? printInline(value) : value.map(textOf).join(', ');
}

export const formatNumber = (value: number): string =>
  Number.isSafeInteger(value) ? formatCount(value) : formatScalar('double', +value.toPrecision(6));

/** The value of an expression. Nothing for a plain number, which speaks for itself. */
export const hintOf = (value: unknown, scope: Scope): string | undefined =>
  typeof value === 'string' && !/^-?\d+$/.test(value)
    ? formatNumber(evaluate(value, scope))
    : undefined;

/** `__global const float*` */
export function declarationOf({ addressSpace, access, kind, type }: KernelArg): string {
  if (kind !== 'buffer' && kind !== 'local') return type;
  const constant = access === 'read' && addressSpace !== 'constant';
  return `__${addressSpace} ${constant ? 'const ' : ''}${type}`;
}
