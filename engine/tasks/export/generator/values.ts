import type { Value } from '../../../../shared/job/schema';
import type { ClType, ScalarName, ScalarType, VectorType } from '../../../../shared/types/model';
import { isInteger, SCALARS } from '../../../../shared/types/scalars';
import { INTEGER_LITERAL } from '../../../types/encode';
import type { Bindings } from './expression/translate';
import type { HostValue, Part } from './language';
import type { Lines } from './lines';
import type { Program } from './program';
import { eachItem } from './scalars';

type ScalarLiteral = Exclude<Value, object>;

function scalarCode(
  program: Program,
  scalar: ScalarName,
  value: ScalarLiteral,
  bindings: Bindings,
): string {
  const { types } = program.language;
  const literal = isInteger(scalar) && typeof value === 'string' && INTEGER_LITERAL.exec(value);
  if (literal && !Number.isSafeInteger(Number(literal[2]))) {
    return types.largeInteger(BigInt(literal[2]!) * (literal[1] ? -1n : 1n));
  }
  const term = program.math.numeric(program.term(value, bindings));
  // `whole` gives a signed number, which not every ulong fits.
  const checked = isInteger(scalar) && SCALARS[scalar].size < 8;
  return types.encode(scalar, checked ? program.math.whole(term) : term);
}

function withConstants(
  program: Program,
  { constants = {} }: ScalarType,
  outer: Bindings,
): Bindings {
  const constant = (name: string) =>
    program.constant(`enum ${name}`, name, () => program.math.number(constants[name]!));
  return {
    ...outer,
    value: (name) => (Object.hasOwn(constants, name) ? constant(name) : outer.value(name)),
  };
}

/** The code of each scalar of a value. */
export function componentsOf(
  program: Program,
  type: ScalarType | VectorType,
  value: Value,
  bindings: Bindings,
): string[] {
  if (type.kind === 'scalar') {
    return [
      scalarCode(
        program,
        type.scalar,
        value as ScalarLiteral,
        withConstants(program, type, bindings),
      ),
    ];
  }
  const items = Array.isArray(value) ? value : Array<Value>(type.width).fill(value);
  return items.map((item) => scalarCode(program, type.scalar, item as ScalarLiteral, bindings));
}

/** Statements that give a value to something that is all zeros. `target` spells its parts. */
export function assignValue(
  program: Program,
  whole: ClType,
  given: Value,
  bindings: Bindings,
  target: (parts: readonly Part[]) => string,
): Lines {
  const { types, statements } = program.language;
  function visit(type: ClType, value: Value, parts: Part[]): Lines {
    if (Object.is(value, 0)) return [];
    if (type.kind === 'struct') {
      const named = typeof value === 'object' ? (value as Record<string, Value>) : undefined;
      return [...type.fields, ...((named && type.overlays) ?? [])]
        .filter(({ name }) => !named || Object.hasOwn(named, name))
        .flatMap(({ name, type }) =>
          visit(type, named ? named[name]! : value, [...parts, { field: name }]),
        );
    }
    if (type.kind === 'array') {
      const item = (inner: Value, index: string) =>
        visit(type.element, inner, [...parts, { item: index }]);
      if (Array.isArray(value)) return value.flatMap((inner, index) => item(inner, String(index)));
      return eachItem(program, parts, type.length, (index) => item(value, index.text));
    }
    const components = componentsOf(program, type, value, bindings);
    const code = type.kind === 'vector' ? types.vectorValue(type, components) : components[0]!;
    return [statements.assign(target(parts), code)];
  }
  return visit(whole, given, []);
}

/** A value to hand to OpenCL. A struct or an array is first put together in a variable. */
export function hostValueOf(
  program: Program,
  wanted: string,
  type: ClType,
  value: Value,
  bindings: Bindings,
): { before: Lines; hostValue: HostValue } {
  const { types, statements } = program.language;
  const typeName = program.typeName(type);
  if (type.kind === 'scalar' || type.kind === 'vector') {
    const components = componentsOf(program, type, value, bindings);
    const held = type.kind === 'vector' ? { vector: type, components } : { scalar: components[0]! };
    return { before: [], hostValue: { typeName, ...held } };
  }
  const variable = program.names.claim(wanted);
  const target = (parts: readonly Part[]) => types.access(variable, undefined, parts);
  return {
    before: [
      statements.zeroed(variable, typeName),
      ...assignValue(program, type, value, bindings, target),
    ],
    hostValue: { typeName, variable },
  };
}
