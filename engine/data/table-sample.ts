import { SHOWN, type ShownLine } from '../../shared/data/preview';
import { unlessRefused } from '../../shared/problem';
import { decodeText } from '../../shared/text/utf8';
import type { Codec } from './codec';
import { choiceOf } from './columns';
import type { InputFile } from './files';
import type { Table } from './table';
import { hasCells, linesOf } from './table-lines';
import { openTable } from './table-reader';
import { plannedUses } from './targets';

const TAIL_BYTES = 2 ** 16;

const shortened = (text: string) =>
  text.length > SHOWN.characters ? `${text.slice(0, SHOWN.characters)}…` : text;

function first<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) === count) break;
  return taken;
}

export const firstLines = (file: InputFile): ShownLine[] =>
  first(linesOf(file, 0), SHOWN.rows).map(({ number, text }) => ({
    number,
    text: shortened(text),
  }));

function linesAbove({ input, layout, header }: Table) {
  const above = [];
  let aboveCount = 0;
  for (const { number, text } of linesOf(input, 0)) {
    if (number >= layout.start) break;
    aboveCount++;
    above.push({ number, text: shortened(text), header: number === header?.line });
    if (above.length > SHOWN.lines) above.shift();
  }
  return { above, aboveCount };
}

function footerOf(file: InputFile, count = 0): ShownLine[] {
  if (!count) return [];
  const start = Math.max(0, file.size - TAIL_BYTES);
  return decodeText(file.bytes(start, TAIL_BYTES))
    .split(/\r\n?|\n/)
    .slice(start ? 1 : 0)
    .filter(hasCells)
    .slice(-count)
    .slice(0, SHOWN.lines)
    .map((text) => ({ text: shortened(text) }));
}

export const sampleTable: Codec['sample'] = (file, reading, type) => {
  const table = unlessRefused(() => openTable(file, reading, type));
  if (!table) return { lines: firstLines(file) };
  const { separator, mark, names, width } = table;
  const rows = first(table.uncheckedRows(), SHOWN.rows).map(({ line, cells }) => ({
    at: line,
    cells: cells.slice(0, SHOWN.columns).map(shortened),
  }));
  const length = Math.max(Math.min(width, SHOWN.columns), ...rows.map(({ cells }) => cells.length));
  const titles = Array.from({ length }, (_, column) => shortened(names?.[column] ?? ''));
  return {
    grid: { titles, width, rows },
    choices: titles.slice(0, width).map((_, column) => choiceOf(table, column)),
    uses: plannedUses(table, reading, type),
    table: {
      separator,
      decimal: mark,
      ...linesAbove(table),
      footer: footerOf(file, reading.footer),
    },
  };
};
