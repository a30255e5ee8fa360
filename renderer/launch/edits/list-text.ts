import { afterComments, commaAfter, endOf, layoutAt, splice } from '../../../shared/job/edit';
import { descend, readJson, treeOf } from '../../../shared/job/json';
import type { Layout } from '../../../shared/job/print';
import { fail, type JobPath } from '../../../shared/problem';

/** One entry of a list as the user wrote it. Its lines are indented from its own first column. */
export interface EntryText {
  /** The comments before it, up to its first character. */
  readonly lead: string;
  readonly body: string;
  /** The comments after it on its last line. */
  readonly trail: string;
}

/** A list taken apart, so that its entries can change places together with their comments. */
export interface ListText {
  readonly entries: EntryText[];
  /** The space before each entry. It belongs to the place, so blank lines stay where they are. */
  readonly gaps: string[];
  /** Of an entry. */
  readonly layout: Layout;
  /** The whole document, with the list as it now stands. */
  print(): string;
}

const endsInLineComment = (text: string) => /\/\/[^\n]*$/.test(text.replace(/\/\*[^]*?\*\//g, ''));
export const indented = (text: string, indent: string): string =>
  text.replace(/\n(?![\r\n])/g, `\n${indent}`);

export function listText(text: string, path: JobPath): ListText {
  readJson(text, 'job');
  const root = treeOf(text);
  const { node, depth } = root ? descend(root, path) : { node: undefined, depth: 0 };
  if (node?.type !== 'array' || depth < path.length) fail('input', 'The job has no such list.');

  const outer = layoutAt(text, node.offset);
  const children = node.children!;
  const first = children[0] && text.slice(node.offset, children[0].offset);
  const inside = outer.indent + outer.unit;
  const indent = first?.includes('\n') ? layoutAt(text, children[0]!.offset).indent : inside;
  const base = first && !first.includes('\n') ? outer.indent : indent;
  const dedented = (part: string) => part.replaceAll(`\n${base}`, '\n');

  /** Comments go with what precedes them only if they end the line. */
  const skipTrail = (offset: number) => {
    const end = afterComments(text, offset);
    return /^[ \t]*[\r\n\]]/.test(text.slice(end, end + 200)) ? end : offset;
  };
  let at = skipTrail(node.offset + 1);
  const head = text.slice(node.offset, at);
  const gaps: string[] = [];
  let lastComma = false;
  const entries = children.map((child) => {
    const before = text.slice(at, child.offset);
    const lead = before.trimStart();
    gaps.push(before.slice(0, before.length - lead.length));
    const comma = commaAfter(text, child);
    const end = endOf(child);
    lastComma = comma !== undefined;
    const from = comma === undefined ? end : comma + 1;
    at = skipTrail(from);
    const trail = text.slice(end, comma ?? end).trimEnd() + text.slice(from, at);
    const body = text.slice(child.offset, end);
    return { lead: dedented(lead), body: dedented(body), trail: dedented(trail) };
  });
  const closing = text.slice(at, endOf(node));
  const newLine = outer.eol + indent;

  function print(): string {
    let list = head;
    let open = endsInLineComment(head);
    entries.forEach(({ lead, body, trail }, i) => {
      const gap = gaps[i] ?? newLine;
      const comma = lastComma || i < entries.length - 1 ? ',' : '';
      list += open && !gap.includes('\n') ? newLine : gap;
      list += indented(lead + body + comma + trail, base);
      open = endsInLineComment(trail);
    });
    const bare = closing.trim() === ']';
    const needsLine = !closing.includes('\n') && (open || (!children.length && entries.length));
    if (bare && list === '[') list += ']';
    else list += needsLine ? outer.eol + outer.indent + closing.trimStart() : closing;
    return splice(text, node!.offset, endOf(node!), list);
  }
  return { entries, gaps, layout: { ...outer, indent: base }, print };
}
