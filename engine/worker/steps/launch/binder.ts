import type { KernelArgument } from '../../../../native-bridge';
import type { ArgValue } from '../../../../shared/job/schema';
import type { KernelArg } from '../../../../shared/kernel';
import { violation } from '../../../../shared/opencl/violation';
import { didYouMean, respell } from '../../../../shared/text/suggest';
import type { Slot } from '../../job/buffer';
import type { StepContext } from '../step';

/** Checks a value against its parameter. The function gives the same object while nothing changes. */
export type Binder = (
  arg: KernelArg,
  value: ArgValue,
  context: StepContext,
) => (() => KernelArgument) & {
  /** The buffer or image that it names. */
  readonly slot?: Slot;
  /** It is a size of `__local` memory that uses a loop's counter. */
  readonly resizes?: boolean;
};

export const named = ({ name, type }: KernelArg) => `Argument "${name}" (${type})`;
export const shown = (value: ArgValue) => JSON.stringify(value).slice(0, 60);

/** The buffer or image that an argument's value names. */
export function slotFor(
  arg: KernelArg,
  value: ArgValue,
  { execution: { buffers }, path }: StepContext,
): Slot {
  const slot = typeof value === 'string' ? buffers.find(value) : undefined;
  if (slot) return slot;
  const help = typeof value === 'string' ? didYouMean(value, buffers.names) : '';
  const wanted = arg.kind === 'image' ? 'an image' : 'a buffer';
  const message = `${named(arg)} takes the name of ${wanted}, but ${shown(value)} is not one.${help}`;
  const fixes = typeof value === 'string' ? respell(value, buffers.names, path) : undefined;
  return violation('CL_INVALID_MEM_OBJECT', message, { fixes });
}
