import { search } from '../search';

/** Both count from 1. A column counts code points. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Of the last two texts, since thousands of problems may be placed in a string and its host file. */
let known = { text: '', starts: [0] };
let earlier = known;

function lineStarts(text: string): readonly number[] {
  if (known.text !== text) [known, earlier] = [earlier, known];
  if (known.text !== text) {
    const ends = Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length);
    known = { text, starts: [0].concat(ends) };
  }
  return known.starts;
}

const widthAt = (text: string, offset: number): number =>
  text.codePointAt(offset)! > 0xffff ? 2 : 1;

/** Where a UTF-16 offset lies. */
export function positionAt(text: string, offset: number): Position {
  const starts = lineStarts(text);
  const line = search(1, starts.length, (i) => starts[i]! > offset);
  let at = starts[line - 1]!;
  let column = 1;
  for (const end = Math.min(offset, text.length); at < end; at += widthAt(text, at)) column++;
  return { line, column };
}

/** The UTF-16 offset of a position. One past the end of its line, or of the text, gives that end. */
export function offsetAt(text: string, { line, column }: Position): number {
  let at = lineStarts(text)[Math.max(0, line - 1)] ?? text.length;
  for (let i = 1; i < column && /[^\r\n]/.test(text.charAt(at)); i++) at += widthAt(text, at);
  return at;
}
