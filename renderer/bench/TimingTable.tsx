import { useMemo } from 'react';
import type { KernelTiming } from '../../shared/bench/model';
import { FIGURES, figuresFor } from '../../shared/bench/text';
import { type Column, VirtualTable } from '../ui/VirtualTable';

interface TimingRow {
  readonly label: string;
  readonly timing?: KernelTiming;
  /** What went wrong. */
  readonly note?: string;
}

interface Props {
  readonly heading: string;
  readonly rows: readonly TimingRow[];
  /** The title of a figure that stays, with the median, in a narrow table. */
  readonly plotted?: string;
  readonly selected?: number;
  readonly onSelect: (row: number) => void;
}

export function TimingTable({ heading, rows, plotted, selected, onSelect }: Props) {
  const selection = useMemo(
    () => (selected === undefined ? undefined : { row: selected }),
    [selected],
  );
  const column = (title: string, cell: (row: TimingRow) => string, className?: string): Column => ({
    title,
    className,
    width: Math.max(title.length, 3, ...rows.map((row) => cell(row).length)),
    text: (row) => cell(rows[row]!),
  });
  const problem = column('Problem', ({ note = '' }) => note);
  const columns = [
    column(heading, ({ label }) => label),
    ...figuresFor(rows.flatMap(({ timing }) => timing ?? [])).map((figure) => ({
      ...column(
        figure.title,
        ({ timing, note }) => (timing ? figure.text(timing) : note ? '–' : ''),
        'number',
      ),
      optional: figure !== FIGURES.median && figure.title !== plotted,
    })),
    ...(rows.some(({ note }) => note) ? [{ ...problem, width: 8, grow: true }] : []),
  ];
  return (
    <div className="bench-table" style={{ '--rows': rows.length } as object}>
      <VirtualTable label="Times" rowCount={rows.length} {...{ columns, selection, onSelect }} />
    </div>
  );
}
