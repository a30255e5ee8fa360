import { difference } from '../text/difference';
import { endOf, indexBefore, isCode, tokenize, type Token } from './lexer';
import { parse } from './statements';
import type { Node } from './tree';

/**
 * Whole lines that hold a top-level declaration or a directive, and the comments above it. It is
 * read from its own text alone, and the positions in it count from its start.
 */
export interface Section {
  start: number;
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly tree: Node;
  /** The text ended before the section did. That goes for the last one, which may be empty. */
  readonly open?: boolean;
}

function readSection(whole: string, start: number): Section {
  const text = whole.slice(start);
  const lineEnd = /[ \t\r]*\n/y;
  const tokens: Token[] = [];
  const code: string[] = [];
  let [depth, inFunction, ended] = [0, false, false];
  for (const token of tokenize(text)) {
    tokens.push(token);
    if (token.kind === 'directive') ended ||= !code.length;
    if (isCode(token)) {
      // A name may follow the body of `struct __attribute__((packed)) {`.
      if (token.text === '{' && !depth++) inFunction = code.at(-1) === ')' && code.at(-2) !== ')';
      if (token.text === '}' && depth) depth--;
      ended = !depth && (token.text === ';' || (token.text === '}' && inFunction));
      code.push(token.text);
    }
    lineEnd.lastIndex = endOf(token);
    if (ended && lineEnd.test(text)) {
      return { start, text: text.slice(0, lineEnd.lastIndex), tokens, tree: parse(tokens) };
    }
  }
  return { start, text, tokens, tree: parse(tokens), open: true };
}

/** A source that is being edited. A section that an edit leaves alone stays the same object. */
export class Document {
  text = '';
  sections = [readSection('', 0)];

  sectionAt(offset: number): Section {
    return this.sections[indexBefore(this.sections, offset + 1)]!;
  }

  /** Reads from the first section that differs, until one ends where an unchanged one starts. */
  update(text: string): void {
    if (text === this.text) return;
    const { start, end } = difference(this.text, text);
    const first = indexBefore(this.sections, start + 1);
    const sections = this.sections.slice(0, first);
    const unchanged = this.sections.slice(Math.max(first, indexBefore(this.sections, end)) + 1);
    for (const section of unchanged) section.start += text.length - this.text.length;
    for (let [at, next] = [this.sections[first]!.start, 0]; !sections.at(-1)?.open;) {
      while (next < unchanged.length && unchanged[next]!.start < at) next++;
      sections.push(unchanged[next]?.start === at ? unchanged[next]! : readSection(text, at));
      at += sections.at(-1)!.text.length;
    }
    [this.text, this.sections] = [text, sections];
  }
}
