import { useLayoutEffect, useMemo, useState } from 'react';
import { SCALAR_WIDTHS } from '../../shared/results/columns';
import { coordinatesOf } from '../../shared/results/position';
import { lanesOf } from '../../shared/types/lanes';
import type { Lane } from '../../shared/types/model';
import { formatScalar, SCALARS } from '../../shared/types/scalars';
import { markRunPainted } from '../run/store';
import { Field, Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { type Column, VirtualTable } from '../ui/VirtualTable';
import { selectElement, type ShownBuffer, showRows, useResults } from './store';

/** A struct that holds arrays can have thousands of lanes. */
const LANES_AT_ONCE = 64;

function positionColumns({ buffer: { shape, length } }: ShownBuffer): Column[] {
  const width = Math.max(5, String(length - 1).length);
  const index: Column = { title: 'Index', width, className: 'row-number', text: String };
  if (shape.length < 2) return [index];
  const text = (row: number) => `[${coordinatesOf(row, shape).join(', ')}]`;
  return [
    index,
    { title: 'Position', width: Math.max(8, text(length - 1).length), className: 'muted', text },
  ];
}

function laneColumn({ pages }: ShownBuffer, { name, scalar, offset }: Lane): Column {
  return {
    title: name || 'Value',
    width: Math.max(SCALAR_WIDTHS[scalar], (name || 'Value').length),
    className: 'number',
    text(row) {
      const element = pages.element(row);
      return element && formatScalar(scalar, SCALARS[scalar].read(element, offset));
    },
  };
}

export function ValuesTable({ shown }: { shown: ShownBuffer }) {
  const { name, type, length } = shown.buffer;
  const selection = useResults((state) => state.selection);
  // Pages arrive in the cache, which React does not watch.
  useResults((state) => state.loads);
  useLayoutEffect(markRunPainted, [shown]);

  const lanes = useMemo(() => lanesOf(type), [type]);
  const [wantedGroup, setGroup] = useState(0);
  const groups = Array.from({ length: Math.ceil(lanes.length / LANES_AT_ONCE) }, (_, i) =>
    lanes.slice(i * LANES_AT_ONCE, (i + 1) * LANES_AT_ONCE),
  );
  const group = wantedGroup < groups.length ? wantedGroup : 0;

  return (
    <>
      {groups.length > 1 && (
        <Toolbar label="Fields on show">
          <Field label="Fields">
            <Select value={group} onChange={(event) => setGroup(Number(event.target.value))}>
              {groups.map((members, i) => (
                <option key={i} value={i}>
                  {members[0]!.name} to {members.at(-1)!.name}
                </option>
              ))}
            </Select>
          </Field>
        </Toolbar>
      )}
      <VirtualTable
        label={`Values of ${name}`}
        columns={[
          ...positionColumns(shown),
          ...(groups[group] ?? []).map((lane) => laneColumn(shown, lane)),
        ]}
        rowCount={length}
        selection={selection}
        onSelect={selectElement}
        onRowsShown={showRows}
      />
    </>
  );
}
