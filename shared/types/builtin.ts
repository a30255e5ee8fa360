import type { ScalarName, ScalarType, VectorType } from './model';
import { SCALARS } from './scalars';

const VECTOR_WIDTHS = [2, 3, 4, 8, 16];

function typesOf(scalar: ScalarName): (ScalarType | VectorType)[] {
  const { size } = SCALARS[scalar];
  const vectors = VECTOR_WIDTHS.map((width): VectorType => {
    const bytes = size * (width === 3 ? 4 : width);
    return { kind: 'vector', name: scalar + width, scalar, width, size: bytes, align: bytes };
  });
  return [{ kind: 'scalar', name: scalar, scalar, size, align: size }, ...vectors];
}

/** Every scalar and vector type, by name. The specification fixes their layout. */
export const BUILTIN_TYPES: ReadonlyMap<string, ScalarType | VectorType> = new Map(
  (Object.keys(SCALARS) as ScalarName[]).flatMap(typesOf).map((type) => [type.name, type]),
);

/** Also takes C's longer spellings, such as `unsigned short int`, and the atomic types. */
export function builtinType(spelling: string): ScalarType | VectorType | undefined {
  const name = spelling
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/^(?:atomic_(\w+)|_Atomic\((.+)\))$/, '$1$2')
    .replace(/^(\w+) __attribute__\(\(ext_vector_type\((\d+)\)\)\)$/, '$1$2')
    .replace(/^(short|long) (unsigned|signed)/, '$2 $1')
    .replace(/\b(short|long) int$/, '$1')
    .replace(/^(un)?signed$/, '$& int')
    .replace(/^signed /, '')
    .replace(/^unsigned /, 'u');
  return BUILTIN_TYPES.get(name);
}
