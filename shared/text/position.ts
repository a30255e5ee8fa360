/** Both count from 1. A column counts code points. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

function* lineStarts(text: string): Generator<number> {
  yield 0;
  for (const end of text.matchAll(/\r\n?|\n/g)) yield end.index + end[0].length;
}

const widthAt = (text: string, offset: number): number =>
  text.codePointAt(offset)! > 0xffff ? 2 : 1;

/** Where a UTF-16 offset lies. */
export function positionAt(text: string, offset: number): Position {
  let line = 0;
  let at = 0;
  for (const start of lineStarts(text)) {
    if (start > offset) break;
    line++;
    at = start;
  }
  let column = 1;
  for (const end = Math.min(offset, text.length); at < end; at += widthAt(text, at)) column++;
  return { line, column };
}

/** The UTF-16 offset of a position. One past the end of its line, or of the text, gives that end. */
export function offsetAt(text: string, { line, column }: Position): number {
  let current = 0;
  for (let at of lineStarts(text)) {
    if (++current < line) continue;
    for (let i = 1; i < column && /[^\r\n]/.test(text.charAt(at)); i++) at += widthAt(text, at);
    return at;
  }
  return text.length;
}
