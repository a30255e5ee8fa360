import { search } from '../search';

/** Replaces the UTF-16 units from `start` up to `end`. */
export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Whether `offset` lies inside a surrogate pair or a CR LF, where an editor has no position. */
const splitsPair = (text: string, offset: number) =>
  offset > 0 && /^([\ud800-\udbff][\udc00-\udfff]|\r\n)$/.test(text.slice(offset - 1, offset + 1));

/** The one smallest replacement that turns `before` into `after`. */
export function difference(before: string, after: string): Replacement {
  const shorter = Math.min(before.length, after.length);
  // Comparing whole strings is many times quicker than a loop over their characters.
  let start = search(0, shorter, (i) => before.slice(0, i + 1) !== after.slice(0, i + 1));
  if (splitsPair(before, start)) start--;
  let kept = search(0, shorter - start, (i) => before.slice(-1 - i) !== after.slice(-1 - i));
  if (splitsPair(before, before.length - kept)) kept--;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
