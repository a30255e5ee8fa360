import { getLocation, parse } from 'jsonc-parser';
import { evaluate, type Scope } from '../../../shared/expression/compile';
import { formatBytes, formatShape } from '../../../shared/format';
import { isRecord, valueAt } from '../../../shared/job/json';
import { paramScope } from '../../../shared/job/params';
import type { Numeric } from '../../../shared/job/schema';
import type { KernelInfo } from '../../../shared/kernel';
import { meaningAt } from '../../job-names/meanings';
import { argumentAt, launchAt, typesOf, type JobAndKernels } from '../../job-names/names';
import { preview } from '../../job-names/preview';
import { onDevice } from '../../job-names/scope';
import { declarationOf, formatNumber, textOf } from '../../launch/edits/fields';
import { shapesAt } from './shapes';

const isNumeric = (value: unknown): value is Numeric => ['string', 'number'].includes(typeof value);

/** Leaves out the params that are half typed. */
function scopeIn({ job }: JobAndKernels): Scope {
  const params = valueAt(job, ['params']);
  const sound = Object.entries(isRecord(params) ? params : {}).filter(([, v]) => isNumeric(v));
  return paramScope(onDevice({ params: Object.fromEntries(sound) as Record<string, Numeric> }));
}

const valueOf = (context: JobAndKernels, numeric: unknown) =>
  isNumeric(numeric)
    ? preview(() => formatNumber(evaluate(numeric, scopeIn(context)))).hint
    : undefined;

/** One line on what a name stands for, if it is known. */
export const SUMMARIES: Readonly<
  Record<string, (context: JobAndKernels, name: string) => string | undefined>
> = {
  buffer(context, name) {
    const [type, shape] = ['type', 'shape'].map((key) =>
      valueAt(context.job, ['buffers', name, key]),
    );
    if (!Array.isArray(shape)) return undefined;
    const sizes = preview(() =>
      formatShape(shape.filter(isNumeric).map((size) => evaluate(size, scopeIn(context)))),
    );
    return `${textOf(type)} ${name}[${sizes.hint ?? textOf(shape)}]`;
  },
  kernel({ kernels }, name) {
    const args = kernels.find((kernel) => kernel.name === name)?.args;
    return args && `${name}(${args.map((arg) => `${declarationOf(arg)} ${arg.name}`).join(', ')})`;
  },
  type({ kernels }, name) {
    const type = typesOf(kernels).get(name);
    return type && `${name}: ${formatBytes(type.size)}`;
  },
  expression(context, text) {
    const value = valueOf(context, text);
    return value && `${text} = ${value}`;
  },
};

export interface Description {
  readonly start: number;
  readonly end: number;
  /** In the manner of source code. */
  readonly code?: string;
  readonly text?: string;
}

/** What the key or the value at `offset` means. */
export function describeAt(
  text: string,
  offset: number,
  kernels: readonly KernelInfo[],
): Description | undefined {
  const { path, previousNode: node, isAtPropertyKey } = getLocation(text, offset);
  if (!node || offset > node.offset + node.length) return undefined;
  const context = { job: parse(text) as unknown, kernels };
  const name = String(node.value);

  function code() {
    if (isAtPropertyKey) {
      const arg = launchAt(context, path)?.inside.length === 1 && argumentAt(context, path);
      if (arg) return `${declarationOf(arg)} ${arg.name}`;
      if (path.length !== 2) return undefined;
      return SUMMARIES[path[0] === 'params' ? 'expression' : 'buffer']!(context, name);
    }
    const meaning = node?.type === 'string' && meaningAt(context.job, path);
    const kinds =
      meaning === 'argument' || meaning === 'value' ? ['buffer', 'expression'] : [meaning];
    return kinds.map((kind) => kind && SUMMARIES[kind]?.(context, name)).find(Boolean) || undefined;
  }
  const owner = typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
  const found = {
    code: code(),
    text: shapesAt(context.job, owner).find((s) => s.description)?.description,
  };
  return found.code || found.text
    ? { start: node.offset, end: node.offset + node.length, ...found }
    : undefined;
}
