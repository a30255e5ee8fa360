import { createScanner, getNodeValue, type Node } from 'jsonc-parser';
import type { JobEdit, JobPath } from '../problem';
import { keysAt } from './explain';
import { descend, isRecord, readJson, treeOf } from './json';
import { isTall, keyText, type Layout, printInline, printValue } from './print';

export { formatJob } from './print';

export const endOf = (node: Node): number => node.offset + node.length;
const keyOf = (property: Node): string => property.children![0]!.value as string;
export const splice = (text: string, from: number, to: number, insert = ''): string =>
  text.slice(0, from) + insert + text.slice(to);

const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const beginsLine = (text: string, offset: number): boolean =>
  !text.slice(lineStart(text, offset), offset).trim();

export function layoutAt(text: string, offset: number): Layout {
  return {
    indent: /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0],
    unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ',
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
}

export function commaAfter(text: string, entry: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(entry));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Skips the comments that follow on the same line: they belong to what precedes them. */
export function afterComments(text: string, offset: number): number {
  const comments = /(?:[ \t]*(?:\/\/[^\r\n]*|\/\*[^]*?\*\/))*/y;
  comments.lastIndex = offset;
  return offset + comments.exec(text)![0].length;
}

function insertFirst(text: string, parent: Node, path: JobPath, value: unknown): string {
  const key = path.at(-1)!;
  const layout = layoutAt(text, parent.offset);
  const inside = text.slice(parent.offset + 1, endOf(parent) - 1);
  if (!inside.trim() && (!inside.includes('\n') || isTall(path.slice(0, -1)))) {
    const whole = typeof key === 'number' ? [value] : { [key]: value };
    return splice(text, parent.offset, endOf(parent), printValue(whole, path.slice(0, -1), layout));
  }
  const indent = layout.indent + layout.unit;
  const entry = keyText(key) + printValue(value, path, { ...layout, indent });
  const at = afterComments(text, parent.offset + 1);
  return splice(text, at, at, layout.eol + indent + entry);
}

/** Adds an entry after `previous`, on a line of its own if its siblings have theirs. */
function insertAfter(text: string, previous: Node, path: JobPath, value: unknown): string {
  const key = keyText(path.at(-1)!);
  const end = endOf(previous);
  if (!beginsLine(text, previous.offset)) {
    const at = end + /^(?:[ \t]*\/\*[^]*?\*\/)*/.exec(text.slice(end))![0].length;
    return splice(text, at, at, `, ${key}${printInline(value)}`);
  }
  const layout = layoutAt(text, previous.offset);
  const line = layout.eol + layout.indent + key + printValue(value, path, layout);
  const comma = commaAfter(text, previous);
  const at = afterComments(text, comma === undefined ? end : comma + 1);
  if (comma !== undefined) return splice(text, at, at, `${line},`);
  return splice(splice(text, at, at, line), end, end, ',');
}

function insert(text: string, root: Node, parent: Node, path: JobPath, value: unknown): string {
  const siblings = parent.children!;
  if (!siblings.length) return insertFirst(text, parent, path, value);
  const order = parent.type === 'object' ? keysAt(getNodeValue(root), path.slice(0, -1)) : [];
  const earlier = order.slice(0, Math.max(0, order.indexOf(String(path.at(-1)))));
  const before = earlier.length ? siblings.filter((entry) => earlier.includes(keyOf(entry))) : [];
  return insertAfter(text, before.at(-1) ?? siblings.at(-1)!, path, value);
}

/** Cuts a range with the spaces after it, or with its line if nothing else is on that. */
function cut(text: string, from: number, to: number): string {
  const [rest, spaces, eol] = /^([ \t]*)(\r?\n)?/.exec(text.slice(to))!;
  if (eol && beginsLine(text, from)) return splice(text, lineStart(text, from), to + rest.length);
  if (!eol && text[to] === ' ') return splice(text, from, to + spaces!.length);
  if (beginsLine(text, from)) return splice(text, from, to);
  return text.slice(0, from).trimEnd() + text.slice(to);
}

function remove(text: string, node: Node): string {
  const entry = node.parent!.type === 'property' ? node.parent! : node;
  const siblings = entry.parent!.children!;
  const comma = commaAfter(text, entry);
  if (comma !== undefined) return cut(splice(text, comma, comma + 1), entry.offset, endOf(entry));
  const previous = siblings.at(-2);
  const shorter = cut(text, entry.offset, endOf(entry));
  if (!previous) return shorter;
  const last = commaAfter(text, previous)!;
  return splice(shorter, last, last + 1);
}

/** The edits that turn one object or list into another, so that the comments inside it stay. */
function difference(node: Node, path: JobPath, value: unknown): JobEdit[] | undefined {
  const count = node.children?.length;
  if (node.type === 'array' && count && Array.isArray(value) && value.length) {
    // Each edit reads the text again, so a long list of numbers is written anew.
    if (Math.max(count, value.length) > 16 && !value.some(isRecord)) return undefined;
    return [
      ...value.map((item: unknown, i) => ({ path: [...path, i], value: item ?? null })),
      ...node.children!.slice(value.length).map(() => ({ path: [...path, value.length] })),
    ];
  }
  if (node.type !== 'object' || !isRecord(value)) return undefined;
  const keys = node.children!.map(keyOf);
  if (!keys.some((key) => Object.hasOwn(value, key))) return undefined;
  return [
    ...Object.entries(value).map(([key, item]) => ({ path: [...path, key], value: item })),
    ...keys.filter((key) => !Object.hasOwn(value, key)).map((key) => ({ path: [...path, key] })),
  ];
}

function applyEdit(text: string, { path, value }: JobEdit): string {
  const root = treeOf(text);
  if (!root) return text;
  const { node, depth } = descend(root, path);
  if (value === undefined) return depth && depth === path.length ? remove(text, node) : text;

  const wrap = (keys: JobPath) =>
    keys.reduceRight<unknown>((v, key) => (typeof key === 'number' ? [v] : { [key]: v }), value);
  if (depth < path.length && node.type === (typeof path[depth] === 'number' ? 'array' : 'object')) {
    return insert(text, root, node, path.slice(0, depth + 1), wrap(path.slice(depth + 1)));
  }
  const here = path.slice(0, depth);
  const next = wrap(path.slice(depth));
  if (printInline(getNodeValue(node)) === printInline(next)) return text;
  const parts = difference(node, here, next);
  if (parts) return parts.reduce(applyEdit, text);
  const inLine =
    node.parent && !beginsLine(text, (node.parent.type === 'property' ? node.parent : node).offset);
  const printed = inLine ? printInline(next) : printValue(next, here, layoutAt(text, node.offset));
  return splice(text, node.offset, endOf(node), printed);
}

/**
 * Applies edits in turn, touching as little text as it can. Missing parents are created, and an
 * index at the end of a list appends. Throws if the text is not JSON.
 */
export function applyJobEdits(text: string, edits: readonly JobEdit[]): string {
  readJson(text, 'job');
  return edits.reduce(applyEdit, text);
}

/** Gives the key at `path` another name, if there is one. */
export function renameKey(text: string, path: JobPath, to: string): string {
  const { node, depth } = descend(treeOf(text)!, path);
  if (depth < path.length) return text;
  const key = node.parent!.children![0]!;
  return splice(text, key.offset, endOf(key), JSON.stringify(to));
}
