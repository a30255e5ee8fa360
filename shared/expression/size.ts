import type jsep from 'jsep';
import type { Node } from './syntax';

/** What `size` is asked of: a buffer's name, or a data file's in single quotes. */
export const SIZE_CALL = /(?<![\w.])size\s*\(\s*(\w+|'[^'\\]*')\s*(?:,\s*(\d+)\s*)?\)/g;

/** A size is found in a scope like a param, under its call as a name: `size(x, 0)`. */
export const sizeName = (subject: string, axis?: number): string =>
  `size(${subject}${axis === undefined ? '' : `, ${axis}`})`;

/** Nothing if it is no call of `size`. */
export function sizeNameOf({ callee, arguments: args }: jsep.CallExpression): string | undefined {
  if ((callee as jsep.Identifier).name !== 'size') return undefined;
  const words = (args as Node[]).map((arg) =>
    arg.type === 'Identifier' ? arg.name : arg.type === 'Literal' ? arg.raw : '?',
  );
  return `size(${words.join(', ')})`;
}
