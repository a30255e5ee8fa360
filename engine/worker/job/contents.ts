import { compileExpression, type Scope, scopeOf } from '../../../shared/expression/compile';
import { formatCount, plural } from '../../../shared/format';
import type { Init, Value } from '../../../shared/job/schema';
import { at, fail, type JobPath } from '../../../shared/problem';
import { checkScalar, compileValue } from '../../../shared/types/encode';
import { lanesOf } from '../../../shared/types/lanes';
import { isInteger, SCALARS } from '../../../shared/types/scalars';
import type { DeclaredBuffer } from './buffer';
import type { Chunk } from './chunks';
import { randomContents } from './random';

/** Writes a chunk's elements. Chunks may be asked for in any order. */
export type Producer = (chunk: Chunk) => void;

function listed({ name, type, length }: DeclaredBuffer, values: Value[], scope: Scope): Producer {
  // A vector's numbers may stand in the flat list, or in a list each.
  const flat = type.kind === 'vector' && !values.some(Array.isArray);
  const perElement = flat ? type.width : 1;
  if (values.length !== length * perElement) {
    fail(
      'input',
      `${name} has ${plural(length, 'element')} of ${type.name}, which take ` +
        `${plural(length * perElement, 'value')}, but the list has ${formatCount(values.length)}.`,
    );
  }
  return ({ first, count, view }) => {
    for (let i = first; i < first + count; i++) {
      const value = flat ? values.slice(i * perElement, (i + 1) * perElement) : values[i]!;
      compileValue(type, value, scope)(view, (i - first) * type.size);
    }
  };
}

function filled({ type }: DeclaredBuffer, value: Value, scope: Scope): Producer {
  const encode = compileValue(type, value, scope);
  return ({ view }) => {
    encode(view, 0);
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let done = type.size; done < bytes.length; done *= 2) bytes.copyWithin(done, 0, done);
  };
}

/** In a vector or a struct, `lane` counts the scalars of the element from 0. */
function computed({ type }: DeclaredBuffer, expr: string, scope: Scope): Producer {
  let index = 0;
  const lanes = lanesOf(type).map(({ offset, scalar }, lane) => {
    const compute = compileExpression(expr, scopeOf({ i: () => index, lane }, scope));
    // An integer takes the whole part, as it does in C.
    const value = isInteger(scalar) ? () => checkScalar(scalar, Math.trunc(compute())) : compute;
    return { offset, value, write: SCALARS[scalar].write };
  });
  return ({ first, count, view }) => {
    for (const { offset, value, write } of lanes) {
      for (let i = 0; i < count; i++) {
        index = first + i;
        write(view, i * type.size + offset, value());
      }
    }
  };
}

type Source = (buffer: DeclaredBuffer, spec: Init, scope: Scope) => Producer;

const SOURCES = {
  values: (buffer, { values }, scope) => listed(buffer, values!, scope),
  fill: (buffer, { fill }, scope) => filled(buffer, fill!, scope),
  expr: (buffer, { expr }, scope) => computed(buffer, expr!, scope),
  random: randomContents,
} satisfies Partial<Record<keyof Init, Source>>;

/** The contents that an `init` or an `expect` at `path` describes. */
export function compileContents(
  buffer: DeclaredBuffer,
  spec: Init,
  scope: Scope,
  path: JobPath,
): Producer {
  const keys = Object.keys(SOURCES) as (keyof typeof SOURCES)[];
  const [key, second] = keys.filter((name) => spec[name] !== undefined);
  if (!key || second) {
    const fault = key ? `has both "${key}" and "${second}"` : 'says nothing';
    const message = `This ${fault} about the contents of ${buffer.name}. Give one of ${keys.join(', ')}.`;
    return fail('input', message, { path });
  }
  const produce = at([...path, key], () => SOURCES[key](buffer, spec, scope));
  return (chunk) => at([...path, key], () => produce(chunk));
}
