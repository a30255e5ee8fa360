import { compileExpression, scopeOf, type Scope } from '../../../shared/expression/compile';
import { formatCount, plural } from '../../../shared/format';
import { reshape } from '../../../shared/job/reshape';
import { FILE_OPTIONS, type Init, type Job, type Value } from '../../../shared/job/schema';
import { asWarning, at, fail, problem, type JobPath, type Problem } from '../../../shared/problem';
import { lanesOf } from '../../../shared/types/lanes';
import { isInteger, SCALARS } from '../../../shared/types/scalars';
import type { Producer } from '../../data/chunks';
import { readFile } from '../../data/formats';
import { optionFix, type Reading } from '../../data/reading';
import { checkScalar, compileValue } from '../../types/encode';
import type { DeclaredBuffer } from './buffer';
import { randomContents } from './random';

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

/** Where in the job the contents are described. */
interface Site {
  readonly path: JobPath;
  /** Lets a file's numbers be rounded. */
  readonly rounded?: boolean;
  /** Takes what is doubtful about a file. */
  readonly warnings?: Problem[];
  /** Given for a buffer's own contents, so that a fix can resize the buffer. */
  readonly job?: Job;
  readonly onColumns?: Reading['onColumns'];
}

function fromFile(buffer: DeclaredBuffer, spec: Init, _: Scope, site: Site): Producer {
  const { path, rounded, warnings = [], job, onColumns } = site;
  const reading: Reading = {
    ...spec,
    path,
    warn(message, details) {
      // A step's data may be read in every pass.
      if (warnings.some((known) => known.message === message)) return;
      warnings.push(asWarning(problem('input', message, { ...details, path: [...path, 'file'] })));
    },
    // An image with another number of axes would be of another kind.
    resize: (shape) =>
      job && (!buffer.image || shape.length === buffer.shape.length)
        ? reshape(job, buffer.name, shape)
        : undefined,
    onColumns,
  };
  return readFile(spec.file!, { ...buffer, image: buffer.image?.format }, reading, rounded);
}

type Source = (buffer: DeclaredBuffer, spec: Init, scope: Scope, site: Site) => Producer;

const SOURCES = {
  values: (buffer, { values }, scope) => listed(buffer, values!, scope),
  fill: (buffer, { fill }, scope) => filled(buffer, fill!, scope),
  expr: (buffer, { expr }, scope) => computed(buffer, expr!, scope),
  file: fromFile,
  random: randomContents,
} satisfies Partial<Record<keyof Init, Source>>;

/** The one of `keys` that says where the contents come from. */
export function sourceOf<Key extends string>(
  name: string,
  spec: Init & Partial<Record<NoInfer<Key>, unknown>>,
  keys: readonly Key[],
  path: JobPath,
): Key {
  const [key, second] = keys.filter((name) => spec[name] !== undefined);
  if (!key || second) {
    const fault = key ? `has both "${key}" and "${second}"` : 'says nothing';
    const message = `This ${fault} about the contents of ${name}. Give one of ${keys.join(', ')}.`;
    return fail('input', message, { path });
  }
  const stray = key !== 'file' && FILE_OPTIONS.find((option) => spec[option] !== undefined);
  if (stray) {
    const fixes = [optionFix({ path }, `Remove "${stray}"`, { [stray]: undefined })];
    fail('input', `"${stray}" goes with "file", not "${key}".`, { path: [...path, stray], fixes });
  }
  return key;
}

/** The contents that an `init` or an `expect` describes. */
export function compileContents(
  buffer: DeclaredBuffer,
  spec: Init,
  scope: Scope,
  site: Site,
): Producer {
  const { path } = site;
  const key = sourceOf(buffer.name, spec, Object.keys(SOURCES) as (keyof typeof SOURCES)[], path);
  const produce = at([...path, key], () => SOURCES[key](buffer, spec, scope, site));
  return (chunk) => at([...path, key], () => produce(chunk));
}
