import { useMemo, useState } from 'react';
import { formatCount } from '../../shared/format';
import { commandOf } from '../../shared/trace/events';
import type { Group } from '../../shared/trace/groups';
import type { TraceLayout } from '../../shared/trace/layout';
import { sortRecords, type Sort } from '../../shared/trace/listing';
import { formatRunningTime } from '../../shared/trace/untimed';
import { shifted } from '../../shared/trace/viewport';
import { VirtualTable, type Column } from '../ui/VirtualTable';
import { useBackground } from './background';
import { MOST_TEXT_WIDTH, SWATCH_WIDTH } from './CommandsTable';
import { groupedEvents, passingCommands } from './listing';
import { selectInSecond } from './pair';
import { revealEvent } from './selection';
import { sortingBy } from './sorting';
import { useTimeline, type SecondTrace } from './store';
import { Swatch } from './Swatch';

const FIGURES = [
  ['total', 'Total'],
  ['count', 'Count'],
  ['median', 'Median'],
] as const;
const SIDES = ['A', 'B'] as const;
type Key = 'label' | `${(typeof FIGURES)[number][0]}${(typeof SIDES)[number]}`;

/** A type and label, with its group in each trace that has one. */
type Pair = Pick<Group, 'type' | 'label'> & { A?: Group; B?: Group };

function pairsOf(a: readonly Group[], b: readonly Group[], sort: Sort<Key>): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const [side, groups] of [['A', a] as const, ['B', b] as const])
    for (const group of groups) {
      const { type, label, total } = group;
      const key = `${type} ${Number.isNaN(total)} ${label}`;
      pairs.set(key, { ...pairs.get(key), type, label, [side]: group });
    }
  const [figure, side] = [sort.key.slice(0, -1) as 'total', sort.key.slice(-1) as 'A'];
  const keyed = [...pairs.values()].map((pair) => ({
    ...pair,
    value: sort.key === 'label' ? pair.label : (pair[side]?.[figure] ?? -1),
  }));
  return sortRecords(keyed, { key: 'value', descending: sort.descending });
}

function columnsOf(pairs: readonly Pair[], by: (key: Key) => Column['sort']): Column[] {
  const longest = pairs.reduce((most, { label }) => Math.max(most, label.length), 5);
  const figures = FIGURES.flatMap(([figure, title]) =>
    SIDES.map((side): Column => {
      const format = figure === 'count' ? formatCount : formatRunningTime;
      const text = ({ [side]: group }: Pair) => (group ? format(Math.round(group[figure])) : '–');
      return {
        title: `${title} ${side}`,
        sort: by(`${figure}${side}`),
        width: pairs.reduce((most, pair) => Math.max(most, text(pair).length), title.length + 2),
        className: 'number',
        text: (row) => text(pairs[row]!),
      };
    }),
  );
  return [
    {
      title: 'Label',
      sort: by('label'),
      width: Math.min(MOST_TEXT_WIDTH, longest) + SWATCH_WIDTH,
      grow: true,
      icon: (row) => <Swatch of={pairs[row]!} />,
      text: (row) => pairs[row]!.label,
    },
    ...figures,
    {
      title: 'Type',
      width: 14,
      optional: true,
      text: (row) => pairs[row]!.type.replace('CL_COMMAND_', ''),
    },
  ];
}

interface Props {
  readonly layout: TraceLayout;
  readonly passing: Uint32Array;
  readonly second: SecondTrace;
}

/** The totals of two traces. It has no ratio, which one run of each could not support. */
export function PairTable({ layout, passing, second: { shown, offset, selection } }: Props) {
  useBackground();
  const [sort, setSort] = useState<Sort<Key>>({ key: 'totalA', descending: true });
  const query = useTimeline((state) => state.query);
  const range = useTimeline((state) => state.range);
  const own = useTimeline((state) => state.selection);
  const theirRange = useMemo(() => range && shifted(range, -offset), [range, offset]);
  const theirs = passingCommands(shown.layout, query, theirRange);
  const [a, b] = [groupedEvents(layout, passing), theirs && groupedEvents(shown.layout, theirs)];
  const pairs = useMemo(() => (a && b ? pairsOf(a, b, sort) : []), [a, b, sort]);
  const columns = useMemo(() => columnsOf(pairs, sortingBy(sort, setSort)), [pairs, sort]);
  const target = useMemo(() => {
    const chosen = own
      ? commandOf(layout.trace, own.id)
      : selection && commandOf(shown.trace, selection.id);
    const row = pairs.findIndex(
      ({ type, label }) => type === chosen?.type && label === chosen.label,
    );
    return row < 0 ? undefined : { row };
  }, [pairs, own, selection, layout, shown]);

  function onSelect(row: number) {
    const { A, B } = pairs[row]!;
    selectInSecond(A ? undefined : B!.slowest);
    if (A) revealEvent(A.slowest);
    else useTimeline.setState({ selection: undefined });
  }
  return (
    <>
      <p className="timeline-aside muted">
        One run of each can't tell which is faster. Bench and History can.
      </p>
      <VirtualTable
        label="Totals of both traces"
        {...{ columns, onSelect }}
        rowCount={pairs.length}
        selection={target}
      />
    </>
  );
}
