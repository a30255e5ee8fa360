import { DATA_FOLDER } from '../../../../shared/export';
import type { Init, Value } from '../../../../shared/job/schema';
import type { JobPath } from '../../../../shared/problem';
import { laneCount } from '../../../../shared/types/lanes';
import { isInteger } from '../../../../shared/types/scalars';
import { applied, counter, type Term } from './expression/term';
import { binding, type Bindings } from './expression/translate';
import type { HostArray } from './language';
import type { Lines } from './lines';
import type { JobBuffer, Program } from './program';
import { eachScalar, readScalar, type Scalar } from './scalars';
import { assignValue, componentsOf } from './values';

/** A longer list of plain numbers goes in a data file. */
const MOST_LISTED = 64;

/** An array to fill: a buffer's initial or expected contents, or a step's `data`. */
export interface Contents {
  readonly array: HostArray;
  readonly spec: Init;
  readonly bindings: Bindings;
  readonly path: JobPath;
  /** As the job sees it. Its name seeds random numbers that have no seed. */
  readonly subject: Pick<JobBuffer, 'key' | 'shape' | 'image'>;
  readonly rounded?: boolean;
}

/** Lets expressions read the buffers' initial contents. `onRead` hears of each. */
export function withInitials(
  program: Program,
  outer: Bindings,
  onRead?: (buffer: string) => void,
): Bindings {
  return {
    ...outer,
    element(key, given, parts) {
      onRead?.(key);
      const { name, type, length } = program.buffer(key);
      const inside = given.kind === 'int' && given.low >= 0 && given.high < length.low;
      const { safeIndex } = program.language.syntax;
      const index =
        safeIndex && !inside
          ? { ...given, ...safeIndex(program.math.numeric(given), length) }
          : program.math.whole(given);
      return readScalar(program, name, type, index, parts);
    },
  };
}

function computed(
  program: Program,
  { array }: Contents,
  value: (scalar: Scalar, i: Term) => string,
): Lines {
  const { types, statements } = program.language;
  const i = { ...counter('i', array.length), perElement: true };
  const body = eachScalar(program, array.type, (scalar) => [
    statements.assign(types.access(array.name, 'each', scalar.parts), value(scalar, i)),
  ]);
  return statements.eachElement(array.length, body);
}

function fromExpression(program: Program, contents: Contents): Lines {
  return computed(program, contents, ({ scalar, lane }, i) => {
    const bindings = binding('i', i, binding('lane', lane, contents.bindings));
    const term = program.math.numeric(program.term(contents.spec.expr!, bindings));
    return program.language.types.encode(scalar, term);
  });
}

function fromRandom(program: Program, contents: Contents): Lines {
  const { spec, bindings, subject } = contents;
  const { math, language } = program;
  const range = spec.random!.map((bound) => math.numeric(program.term(bound, bindings)).text);
  const seed = spec.seed === undefined ? undefined : program.term(spec.seed, bindings);
  const key =
    seed && (!seed.constant || Number.isSafeInteger(seed.first))
      ? applied('number_seed', math.whole(seed)).text
      : `text_seed(${language.statements.string(seed ? String(seed.first) : subject.key)})`;
  const name = program.names.claim(`${contents.array.name}_seed`);
  return [
    language.statements.constant(name, { kind: 'int', text: key }),
    ...computed(program, contents, ({ scalar, lane }) => {
      const kind = isInteger(scalar) ? 'integer' : scalar;
      return `random_${kind}(${[name, 'i', lane.text, ...range].join(', ')})`;
    }),
  ];
}

function fromFill(program: Program, { array, spec, bindings }: Contents): Lines {
  const { types, statements } = program.language;
  const body = assignValue(program, array.type, spec.fill!, bindings, (parts) =>
    types.access(array.name, 'each', parts),
  );
  return body.length ? statements.eachElement(array.length, body) : [];
}

function fromValues(program: Program, { array, spec, bindings }: Contents): Lines {
  const { types, statements } = program.language;
  const { type, name } = array;
  let values = spec.values!;
  if (type.kind === 'struct' || type.kind === 'array') {
    return values.flatMap((value, index) =>
      assignValue(program, type, value, bindings, (parts) =>
        types.access(name, program.math.number(index), parts),
      ),
    );
  }
  if (type.kind === 'vector' && !values.some(Array.isArray)) {
    const flat = values;
    values = Array.from({ length: flat.length / type.width }, (_, i) =>
      flat.slice(i * type.width, (i + 1) * type.width),
    );
  }
  const items = values.map((value) => {
    const components = componentsOf(program, type, value, bindings);
    return type.kind === 'vector' ? types.vectorItem(type, components) : components[0]!;
  });
  return statements.setItems(array, items, (wanted) => program.names.claim(wanted));
}

function isPlain(value: Value): boolean {
  if (typeof value === 'object') return Object.values(value).every(isPlain);
  return typeof value !== 'string' || /^-?(\d+|0x[\da-f]+|nan|inf)$/i.test(value);
}

function fromFile(
  program: Program,
  { array, spec, subject, path, rounded = false }: Contents,
): Lines {
  const file = `${DATA_FOLDER}/${program.fileNames.claim(`${array.name}.bin`)}`;
  const shape = subject.shape.map(({ first }) => first);
  program.dataFiles.push({
    file,
    name: subject.key,
    type: array.type,
    image: subject.image,
    shape,
    spec,
    path,
    rounded,
  });
  const { statements } = program.language;
  const origin =
    spec.file === undefined
      ? []
      : [statements.comment(`Converted from ${spec.file.replace(/^.*[\\/]/s, '')}.`)];
  return [...origin, statements.load(array, file)];
}

const SOURCES = { values: fromValues, fill: fromFill, expr: fromExpression, random: fromRandom };

/** Declares the array and fills it. */
export function writeContents(program: Program, contents: Contents): Lines {
  const { array, spec } = contents;
  const long = array.length.first * laneCount(array.type) > MOST_LISTED;
  if (spec.file !== undefined || (long && spec.values?.every(isPlain)))
    return fromFile(program, contents);
  const source = Object.entries(SOURCES).find(([key]) => spec[key as keyof Init] !== undefined);
  return [program.language.statements.allocate(array), ...(source?.[1](program, contents) ?? [])];
}
