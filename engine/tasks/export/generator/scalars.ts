import { laneCount, lanesOf } from '../../../../shared/types/lanes';
import type { ClType, ScalarName } from '../../../../shared/types/model';
import { SCALARS } from '../../../../shared/types/scalars';
import { derived } from './expression/arithmetic';
import { atom, counter, type Term } from './expression/term';
import type { Part } from './language';
import type { Lines } from './lines';
import type { Program } from './program';

/** A scalar inside an element. `lane` counts the element's scalars from 0. */
export interface Scalar {
  readonly scalar: ScalarName;
  readonly parts: readonly Part[];
  readonly lane: Term;
}

/** A loop over the items of an array that lies `parts` deep in an element. */
export function eachItem(
  program: Program,
  parts: readonly Part[],
  length: number,
  body: (index: Term) => Lines,
): Lines {
  const depth = parts.filter((part) => !('field' in part)).length;
  const count = program.math.number(length);
  const index = counter(program.nameOnce(`axis ${depth}`, 'jklm'[depth] ?? 'j'), count);
  const lines = body(index);
  return lines.length ? program.language.statements.loop(index.text, count, lines) : [];
}

/** Code that does `body` for every scalar of an element. */
export function eachScalar(
  program: Program,
  element: ClType,
  body: (scalar: Scalar) => Lines,
): Lines {
  const { math } = program;
  function visit(type: ClType, parts: Part[], first: number, within: Term): Lines {
    switch (type.kind) {
      case 'scalar':
        return body({ scalar: type.scalar, parts, lane: math.add(math.number(first), within) });
      case 'vector':
        return eachItem(program, parts, type.width, (index) =>
          visit(
            { ...type, kind: 'scalar' },
            [...parts, { component: index.text }],
            first,
            math.add(within, index),
          ),
        );
      case 'array':
        return eachItem(program, parts, type.length, (index) => {
          const before = math.multiply(index, math.number(laneCount(type.element)));
          return visit(
            type.element,
            [...parts, { item: index.text }],
            first,
            math.add(within, before),
          );
        });
      case 'struct':
        return type.fields.flatMap((field) => {
          const lines = visit(field.type, [...parts, { field: field.name }], first, within);
          first += laneCount(field.type);
          return lines;
        });
    }
  }
  return visit(element, [], 0, math.number(0));
}

/** The scalar that an expression's `.where.y` or `.taps[2]` leads to. */
export function scalarAt(
  type: ClType,
  [step, ...rest]: readonly (string | number)[],
): Omit<Scalar, 'lane'> {
  const inside = (part: Part, inner: ClType) => {
    const { scalar, parts } = scalarAt(inner, rest);
    return { scalar, parts: [part, ...parts] };
  };
  switch (type.kind) {
    case 'scalar':
      return { scalar: type.scalar, parts: [] };
    case 'vector': {
      const component = String(lanesOf(type).findIndex(({ name }) => name === step));
      return { scalar: type.scalar, parts: [{ component }] };
    }
    case 'array':
      return inside({ item: String(step) }, type.element);
    case 'struct':
      return inside({ field: String(step) }, type.fields.find(({ name }) => name === step)!.type);
  }
}

/** A scalar of an element of `array`, as a number that expressions can compute with. */
export function readScalar(
  program: Program,
  array: string,
  type: ClType,
  index: Term,
  steps: readonly (string | number)[],
): Term {
  const { types, syntax } = program.language;
  const { scalar, parts } = scalarAt(type, steps);
  const { range, size } = SCALARS[scalar];
  const bounds = range && size < 8 ? ([Number(range[0]), Number(range[1])] as const) : undefined;
  const kind = bounds ? 'int' : 'real';
  const stored = types.decode(scalar, types.access(array, index, parts));
  const code = scalar === 'double' ? atom(stored) : syntax.cast(kind, atom(stored));
  const term = derived(code, kind, [{ ...index, constant: false }], 0, bounds);
  return { ...term, bare: range && !bounds ? undefined : stored };
}
