import { useState } from 'react';
import type { ColumnUse, DataSample } from '../../shared/data/preview';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType } from '../../shared/types/model';
import { Field, Select } from '../ui/Field';
import { setOptions } from './preview';

interface Props {
  readonly sample: DataSample;
  readonly uses: readonly ColumnUse[];
}

const nameOf = ({ grid }: DataSample, column: number) =>
  grid!.titles[column - 1] || `Column ${column}`;

/** A column beyond those shown keeps its number. */
const choose = ({ choices }: DataSample, columns: readonly number[]) =>
  setOptions({ columns: columns.map((column) => choices![column - 1] ?? column) });

/** A column's name, and where it goes. With `tickable`, the user can take it or leave it. */
export function ColumnHeading({
  sample,
  uses,
  column,
  tickable,
}: Props & { column: number; tickable: boolean }) {
  const read = uses.map((use) => use.column);
  const checked = read.includes(column);
  const fields = uses.flatMap((use) => (use.column === column && use.field) || []);
  const toggle = () =>
    choose(
      sample,
      checked ? read.filter((other) => other !== column) : [...read, column].sort((a, b) => a - b),
    );
  const name = nameOf(sample, column);
  return (
    <label>
      {tickable && column <= sample.choices!.length && (
        <input
          type="checkbox"
          aria-label={`Read ${name}`}
          checked={checked}
          disabled={checked && read.length === 1}
          onChange={toggle}
        />
      )}
      {name}
      {fields.length > 0 && <span className="preview-target">→ {fields.join(', ')}</span>}
    </label>
  );
}

/** The column for each part of a vector or a struct. The job is changed once every part has one. */
export function FieldColumns({ sample, uses, type }: Props & { type: ClType }) {
  const [picked, setPicked] = useState<Readonly<Record<string, number>>>({});
  const fields = lanesOf(type).map(({ name }) => name);
  const columnOf = (field: string) =>
    picked[field] ?? uses.find((use) => use.field === field)?.column;
  function pick(field: string, column: number) {
    const columns = fields.map((other) => (other === field ? column : columnOf(other)));
    const complete = columns.every((each) => each !== undefined);
    setPicked(complete ? {} : { ...picked, [field]: column });
    if (complete) choose(sample, columns);
  }
  const options = sample.choices!.map((_, i) => [String(i + 1), nameOf(sample, i + 1)] as const);
  return (
    <div
      className="preview-options preview-fields"
      role="group"
      aria-label={`Fields of ${type.name}`}
    >
      {fields.map((field) => (
        <Field key={field} label={<span className="mono">{field} ←</span>}>
          <Select
            aria-label={`Column for ${field}`}
            value={String(columnOf(field) ?? '')}
            options={columnOf(field) ? options : [['', 'Choose…'], ...options]}
            onChoose={(column) => column && pick(field, Number(column))}
          />
        </Field>
      ))}
    </div>
  );
}
