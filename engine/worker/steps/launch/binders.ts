import { compileExpression } from '../../../../shared/expression/compile';
import { wholeSize } from '../../../../shared/job/params';
import type { Numeric } from '../../../../shared/job/schema';
import type { KernelArg } from '../../../../shared/kernel';
import { violation } from '../../../../shared/opencl/violation';
import { fail, problem, ProblemError } from '../../../../shared/problem';
import { lanesOf } from '../../../../shared/types/lanes';
import type { ClType } from '../../../../shared/types/model';
import { paddingBytes } from '../../../../shared/types/rows';
import { isInteger, SCALARS } from '../../../../shared/types/scalars';
import { watchCounters } from '../../../job/constant';
import { compileValue } from '../../../types/encode';
import type { Slot } from '../../job/buffer';
import { named, shown, slotFor, type Binder } from './binder';
import { bindImage, bindSampler } from './image-binders';

/** What the bytes mean, whatever their sign and their grouping into vectors. */
function encodingOf(type: ClType): string {
  const kinds = lanesOf(type).map(({ scalar }) =>
    isInteger(scalar) ? SCALARS[scalar].size : scalar,
  );
  return [...new Set(kinds)].join();
}

/** How a kernel will misread a buffer of another type than its pointer's. Bytes suit any. */
function misreading(arg: KernelArg, { name, type }: Slot): string | undefined {
  const { layout } = arg;
  if (!layout || type.size <= 1) return undefined;
  const given = `${named(arg)} is given ${name}, which holds ${type.name}.`;
  if (encodingOf(layout) !== encodingOf(type))
    return `${given} The kernel will read its bytes unconverted.`;
  // A float3 takes 16 bytes, which a host that packs its points in threes does not expect.
  if (!paddingBytes(layout) || type.size === layout.size) return undefined;
  return `${given} The kernel steps ${layout.size} bytes an element, of which ${paddingBytes(layout)} are padding. Make its type ${layout.name} to have the padding put in.`;
}

const bindBuffer: Binder = (arg, value, context) => {
  if (value === null) return () => null;
  const slot = slotFor(arg, value, context);
  if (slot.image) {
    const fixes = [
      { title: `Make ${slot.name} a plain buffer`, job: [{ path: [...slot.path, 'image'] }] },
    ];
    const message = `${named(arg)} is a pointer, but ${slot.name} is an image.`;
    violation('CL_INVALID_MEM_OBJECT', message, { fixes });
  }
  const message = misreading(arg, slot);
  const { execution, path } = context;
  if (message) execution.warnings.push(problem('launch', message, { severity: 'warning', path }));
  slot.output ||= arg.access !== 'read';
  return Object.assign(() => slot.memory!, { slot });
};

const bindLocal: Binder = (arg, value, { scope, path }) => {
  const size = value && typeof value === 'object' && 'local' in value ? value.local : undefined;
  if (typeof size !== 'number' && typeof size !== 'string') {
    const message = `${named(arg)} is __local memory, and takes { "local": elements }, not ${shown(value)}.`;
    const job = [{ path, value: { local: value } }];
    const fixes =
      typeof value === 'number' ? [{ title: `Give it ${value} elements`, job }] : undefined;
    return violation('CL_INVALID_ARG_VALUE', message, { fixes });
  }
  const elements = compileExpression(size satisfies Numeric, scope);
  const what = `The __local size of ${arg.name}`;
  const current = () => {
    const count = elements();
    if (count < 1) violation('CL_INVALID_ARG_SIZE', `${what} is ${count}, but must be at least 1.`);
    return { localBytes: wholeSize(count, what) * (arg.layout?.size ?? 1) };
  };
  const fixed = elements.constant ? current() : undefined;
  return Object.assign(() => fixed ?? current(), { resizes: !fixed });
};

// Drivers take any bytes of the right size, so every value is converted and checked here.
const bindValue: Binder = (arg, value, context) => {
  const { execution } = context;
  const type = arg.layout ?? execution.programs.type(arg.type);
  const isBuffer =
    typeof value === 'string' &&
    execution.buffers.find(value) &&
    context.scope.value(value) === undefined;
  if (value === null || isBuffer) {
    const given = value === null ? 'null' : `the buffer ${value}`;
    return violation(
      'CL_INVALID_ARG_VALUE',
      `${named(arg)} is passed by value, so it can't be ${given}.`,
    );
  }
  const naming = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      return fail('input', `${named(arg)}: ${error.message}`);
    }
  };
  const scope = watchCounters(context.scope);
  const encode = naming(() => compileValue(type, value, scope));
  const current = () => {
    const view = new DataView(new ArrayBuffer(type.size));
    encode(view, 0);
    return view;
  };
  const fixed = scope.varies ? undefined : naming(current);
  return () => fixed ?? naming(current);
};

const unsupported: Binder = (arg) =>
  fail('input', `${named(arg)} has a type that a job can't supply.`);

export const BINDERS: Record<KernelArg['kind'], Binder> = {
  buffer: bindBuffer,
  local: bindLocal,
  value: bindValue,
  image: bindImage,
  sampler: bindSampler,
  other: unsupported,
};
