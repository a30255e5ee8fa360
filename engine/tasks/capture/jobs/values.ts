import type { Value } from '../../../../shared/job/schema';
import type { ClType, ScalarName } from '../../../../shared/types/model';
import { formatScalar, SCALARS } from '../../../../shared/types/scalars';

/** A number where JSON has one that keeps it, and else text. */
function scalarAt(scalar: ScalarName, view: DataView, at: number): number | string {
  const value = SCALARS[scalar].read(view, at);
  const text = formatScalar(scalar, value);
  const fits = typeof value === 'bigint' ? Number.isSafeInteger(Number(value)) : isFinite(value);
  return fits && text !== '-0' ? Number(text) : text;
}

/** The bytes of one element, as a job writes them. */
export function valueAt(type: ClType, view: DataView, at = 0): Value {
  switch (type.kind) {
    case 'scalar': {
      const value = scalarAt(type.scalar, view, at);
      return Object.entries(type.constants ?? {}).find(([, each]) => each === value)?.[0] ?? value;
    }
    case 'vector':
      return Array.from({ length: type.width }, (_, i) =>
        scalarAt(type.scalar, view, at + i * SCALARS[type.scalar].size),
      );
    case 'array':
      return Array.from({ length: type.length }, (_, i) =>
        valueAt(type.element, view, at + i * type.element.size),
      );
    case 'struct':
      return Object.fromEntries(
        type.fields.map((field) => [field.name, valueAt(field.type, view, at + field.offset)]),
      );
  }
}
