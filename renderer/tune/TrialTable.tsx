import { Trophy } from 'lucide-react';
import { useMemo } from 'react';
import { formatCount, formatDuration } from '../../shared/format';
import { OUTCOMES, type Axis } from '../../shared/tune/model';
import { FIGURES, figuresIn, figureText, type Row } from '../../shared/tune/rows';
import { VirtualTable, type Column } from '../ui/VirtualTable';
import { sortRows, type Sorting } from './rows';
import { select, useTune } from './store';
import { TrialFilter, useFiltered } from './TrialFilter';

export interface ViewProps {
  readonly rows: readonly Row[];
  readonly axes: readonly Axis[];
}

function useSelection(sorted: readonly Row[]) {
  const selected = useTune((tune) => tune.selected);
  const row = sorted.findIndex(({ order }) => order === selected);
  return useMemo(() => (row < 0 ? undefined : { row }), [row]);
}

export function TrialTable({ rows, axes }: ViewProps) {
  const sorting = useTune((tune) => tune.sorting);
  const { passed, error } = useFiltered(rows, axes);
  const sorted = useMemo(() => sortRows(passed, sorting, axes), [passed, sorting, axes]);
  const figures = useMemo(() => figuresIn(rows), [rows]);
  const selection = useSelection(sorted);

  function column(
    by: Sorting['by'],
    title: string,
    width: number,
    text: (row: Row) => string,
  ): Column {
    const active = by === sorting.by;
    return {
      title,
      width: Math.max(width, title.length),
      className: 'number',
      text: (row) => text(sorted[row]!),
      sort: {
        order: active ? (sorting.descending ? 'descending' : 'ascending') : undefined,
        toggle: () =>
          useTune.setState({ sorting: { by, descending: active && !sorting.descending } }),
      },
    };
  }

  const tone = (row: number) => (sorted[row]!.outcome === 'ok' ? '' : 'tuning-failed');
  const columns: Column[] = [
    {
      ...column('order', '#', formatCount(rows.at(-1)!.number).length, (row) =>
        formatCount(row.number),
      ),
      className: 'row-number',
    },
    {
      ...column('time', 'Median', 9, ({ medianNs }) =>
        medianNs === undefined ? 'Failed' : formatDuration(medianNs),
      ),
      tone,
      icon: (row) =>
        sorted[row]!.best && (
          <Trophy className="tuning-best" size={12} role="img" aria-label="best" />
        ),
    },
    ...axes.map(({ name, values }, i) =>
      column(
        i,
        name,
        values.reduce((most, value) => Math.max(most, String(value).length), 1),
        (row) => String(row.params[name]),
      ),
    ),
    ...figures.map((name) =>
      column(name, FIGURES[name].title, FIGURES[name].width, (row) => figureText(name, row)),
    ),
    column('runs', 'Runs', 6, ({ runs }) => (runs ? formatCount(runs) : '')),
    {
      ...column('outcome', 'Outcome', 13, ({ outcome, problem, sameAs }) =>
        [sameAs ? `Same as #${sameAs}` : OUTCOMES[outcome], problem?.message]
          .filter(Boolean)
          .join(': '),
      ),
      className: '',
      grow: true,
      tone,
    },
  ];

  return (
    <div className="tuning-table" onKeyDown={({ key }) => key === 'Escape' && select(undefined)}>
      <TrialFilter shown={passed.length} all={rows.length} error={error} />
      <VirtualTable
        label="Trials"
        rowCount={sorted.length}
        onSelect={(row) => select(sorted[row]!.order)}
        {...{ columns, selection }}
      />
    </div>
  );
}
