import { formatBytes } from '../../shared/format';
import { fail } from '../../shared/problem';
import { createDecoder } from '../../shared/text/utf8';
import type { InputFile } from './files';
import { isComment, type Line } from './table-cells';

const BLOCK_BYTES = 2 ** 20;
const MAX_LINE_LENGTH = 2 ** 27;
/** The layout is told from this many lines, or from fewer that are long. */
export const SAMPLE = { lines: 200, least: 8, length: 2 ** 18 };

export function* linesOf(file: InputFile, skip: number): Generator<Line> {
  const decode = createDecoder();
  let [rest, number, afterReturn] = ['', 0, false];
  for (let position = 0; position < file.size; position += BLOCK_BYTES) {
    let block = decode(file.bytes(position, BLOCK_BYTES), true);
    if (block.includes('\0'))
      fail(
        'input',
        `${file.name} is not UTF-8 text. Save it as UTF-8 or, if it is binary, add "format": "raw".`,
      );
    if (afterReturn && block.startsWith('\n')) block = block.slice(1);
    afterReturn = block.endsWith('\r');
    const texts = block.split(/\r\n?|\n/);
    texts[0] = rest + texts[0];
    rest = texts.pop()!;
    if (rest.length > MAX_LINE_LENGTH) {
      fail('input', `${file.name} has a line of over ${formatBytes(MAX_LINE_LENGTH)}. Use .npy.`);
    }
    for (const text of texts) if (++number > skip && text) yield { number, text };
  }
  rest += decode();
  if (++number > skip && rest) yield { number, text: rest };
}

const isBlank = (text: string) => /^[\s,;]*$/.test(text);

/** Whether a line counts towards "footer". */
export const hasCells = (text: string): boolean => !isBlank(text) && !isComment(text);

/** Without the last `count` lines that have cells. */
export function* withoutFooter(lines: Iterable<Line>, count = 0): Generator<Line> {
  if (!count) return yield* lines;
  const held: Line[] = [];
  let [next, withCells] = [0, 0];
  for (const line of lines) {
    held.push(line);
    if (hasCells(line.text)) withCells++;
    for (; withCells > count; next++) {
      if (hasCells(held[next]!.text)) withCells--;
      yield held[next]!;
    }
    if (next > held.length / 2) next -= held.splice(0, next).length;
  }
}

export function sampleOf(lines: Iterable<Line>): Line[] {
  const sample: Line[] = [];
  let [count, length] = [0, 0];
  for (const line of lines) {
    if (isBlank(line.text)) continue;
    const comment = isComment(line.text);
    // Of a long run of comments, only the last can be a header.
    if (comment && sample.length - count >= SAMPLE.lines)
      sample.splice(
        sample.findIndex(({ text }) => isComment(text)),
        1,
      );
    sample.push(line);
    if (comment) continue;
    length += line.text.length;
    if (++count >= SAMPLE.lines || (count >= SAMPLE.least && length > SAMPLE.length)) break;
  }
  return sample;
}
