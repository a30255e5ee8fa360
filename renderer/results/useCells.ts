import { indexAt } from '../../shared/results/views';
import type { TileProps } from './tile-props';
import { useQuery } from './useQuery';

export interface Cells {
  readonly x: number;
  readonly y: number;
  readonly columns: number;
  readonly rows: number;
}

export interface Cell {
  readonly value: DataView;
  readonly base?: DataView;
}

/** Fetches a rectangle of the slice on show, and gives the function that looks its elements up. */
export function useCells({ board, shown, sheet, slice }: TileProps, wanted: Cells | undefined) {
  const { type, length } = shown.buffer;
  const block = useQuery(
    board,
    wanted && {
      kind: 'block',
      ...shown.valuesRef,
      start: indexAt(sheet, slice, wanted.y, wanted.x),
      stride: sheet.width * sheet.group,
      columns: wanted.columns * sheet.group,
      rows: wanted.rows,
    },
  );
  return (index: number): Cell | undefined => {
    if (!block || index < block.query.start || index >= length) return undefined;
    const { start, stride, columns, rows } = block.query;
    const [row, column] = [Math.floor((index - start) / stride), (index - start) % stride];
    if (row >= rows || column >= columns) return undefined;
    const element = (bytes: Uint8Array) =>
      new DataView(
        bytes.buffer,
        bytes.byteOffset + (row * columns + column) * type.size,
        type.size,
      );
    const { values, baseline } = block.answer;
    return { value: element(values), base: baseline && element(baseline) };
  };
}
