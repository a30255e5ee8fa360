/** Changes to the order and nesting of steps, made in the text so that comments travel along. */
import { printValue } from '../../../shared/job/print';
import type { JobPath } from '../../../shared/problem';
import { indented, listText, type EntryText, type ListText } from './list-text';

const indexOf = (path: JobPath) => path.at(-1) as number;
const listOf = (text: string, path: JobPath) => listText(text, path.slice(0, -1));

export const isInside = (path: JobPath, outer: JobPath): boolean =>
  outer.every((key, i) => key === path[i]);

function put(list: ListText, index: number, ...entries: EntryText[]): string {
  const [first, second] = list.gaps;
  const gap = second ?? (first?.includes('\n') ? first : ' ');
  if (first !== undefined) list.gaps.splice(Math.max(1, index), 0, ...entries.map(() => gap));
  list.entries.splice(index, 0, ...entries);
  return list.print();
}

function take(list: ListText, index: number): EntryText {
  list.gaps.splice(Math.max(1, index), 1);
  return list.entries.splice(index, 1)[0]!;
}

/** Puts a new step at `path`, before the one that is there. */
export function insertStep(text: string, path: JobPath, step: unknown): string {
  const list = listOf(text, path);
  const { layout } = list;
  const body = printValue(step, path, layout).replaceAll(`\n${layout.indent}`, '\n');
  return put(list, indexOf(path), { lead: '', body, trail: '' });
}

/** Removes a step with its comments. */
export function removeStep(text: string, path: JobPath): string {
  const list = listOf(text, path);
  take(list, indexOf(path));
  return list.print();
}

export function duplicateStep(text: string, path: JobPath): string {
  const list = listOf(text, path);
  return put(list, indexOf(path) + 1, list.entries[indexOf(path)]!);
}

/** Where a step ends up that goes from `from` to just before what is now at `to`. */
export function pathAfterMove(from: JobPath, to: JobPath): JobPath {
  const level = from.length - 1;
  const later = isInside(to, from.slice(0, -1)) && (to[level] as number) > indexOf(from);
  return to.map((key, i) => (later && i === level ? (key as number) - 1 : key));
}

/** Moves a step to just before what is now at `to`, which may be in another list. */
export function moveStep(text: string, from: JobPath, to: JobPath): string {
  if (isInside(to, from)) return text;
  const target = pathAfterMove(from, to);
  const list = listOf(text, from);
  if (to.length === from.length && isInside(to, from.slice(0, -1))) {
    list.entries.splice(indexOf(target), 0, ...list.entries.splice(indexOf(from), 1));
    return list.print();
  }
  const entry = take(list, indexOf(from));
  return put(listOf(list.print(), target), indexOf(target), entry);
}

/** Puts a loop in the step's place, and the step in the loop. */
export function wrapStep(text: string, path: JobPath, passes: number): string {
  const list = listOf(text, path);
  const { eol, unit } = list.layout;
  const { lead, body, trail } = list.entries[indexOf(path)]!;
  const step = indented(eol + lead + body + trail, unit);
  const keys = indented(`${eol}"repeat": ${passes},${eol}"steps": [${step}${eol}]`, unit);
  list.entries[indexOf(path)] = { lead: '', body: `{${keys}${eol}}`, trail: '' };
  return list.print();
}

/** Puts a loop's steps in its place. The comment above the loop stays above them. */
export function unwrapStep(text: string, path: JobPath): string {
  const inner = listText(text, [...path, 'steps']).entries;
  const list = listOf(text, path);
  const index = indexOf(path);
  const { lead } = list.entries[index]!;
  const [first, ...rest] = inner;
  if (!first) return removeStep(text, path);
  list.entries[index] = { ...first, lead: lead + first.lead };
  return put(list, index + 1, ...rest);
}
