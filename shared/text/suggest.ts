import { distance } from 'fastest-levenshtein';
import type { Fix, JobPath } from '../problem';

const sorted = (text: string): string => [...text].sort().join('');

function slips(typed: string, meant: string): number {
  const count = distance(typed, meant);
  // Two letters in the wrong order are one slip of the hand, but two edits.
  return count === 2 && sorted(typed) === sorted(meant) ? 1 : count;
}

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.toLowerCase();
  let best: string | undefined;
  let least = Math.floor(Math.min(typed.length + 1, 9) / 3) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - typed.length) >= least) continue;
    const count = slips(typed, candidate.toLowerCase());
    if (count < least) [best, least] = [candidate, count];
  }
  return best;
}

/** A sentence to append to a message, with its leading space; empty if nothing is close. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const match = nearest(name, candidates);
  return match === undefined ? '' : ` Did you mean "${match}"?`;
}

/** The fix for a misspelt name at `path` in a job. */
export function respell(
  name: string,
  candidates: Iterable<string>,
  path: JobPath,
): Fix[] | undefined {
  const value = nearest(name, candidates);
  return value === undefined
    ? undefined
    : [{ title: `Change it to ${value}`, job: [{ path, value }] }];
}
