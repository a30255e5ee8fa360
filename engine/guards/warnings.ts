import { formatCount, plural } from '../../shared/format';
import { problem, type Problem } from '../../shared/problem';
import { coordinatesOf } from '../../shared/results/position';
import type { Tally } from '../../shared/results/queries';
import { volumeOf } from '../../shared/sizes';
import type { LaunchedStep } from './model';
import type { NonFinite } from './non-finite';
import { whoOf } from './overrun';

/** A buffer, and the steps whose kernels may write to it. */
export interface OutputBuffer {
  readonly name: string;
  readonly shape: readonly number[];
  readonly length: number;
  readonly writers: readonly LaunchedStep[];
}

const elementOf = ({ name, shape }: OutputBuffer, index: number) =>
  `${name}[${coordinatesOf(index, shape).join('][')}]`;

function unwritten(
  { name, writers, length }: OutputBuffer,
  message: string,
  index: number,
): Problem {
  const items = writers.length === 1 ? volumeOf(writers[0]!.global) : Infinity;
  const hint =
    index > 0 && items < length
      ? `The launch has ${plural(items, 'work-item')} for ${plural(length, 'element')}.`
      : "Check the kernel's conditions and indices, and the values of its arguments.";
  const job = [{ path: ['buffers', name, 'init'], value: { fill: 0 } }];
  return problem('uninitialized', message, {
    severity: 'warning',
    path: ['buffers', name],
    hints: [hint],
    fixes: [{ title: `Zeros are intended: give ${name} an init of 0`, job }],
    element: { buffer: name, index },
  });
}

/** It is certain that `count` elements were not written, of which `first` is the first. */
export function notWritten(output: OutputBuffer, { count, first }: Tally): Problem {
  const { name, length, writers } = output;
  const who = whoOf(writers);
  if (count === length)
    return unwritten(output, `${name} was never written. ${who} left all of it as it was.`, 0);
  const where =
    first + count === length && count > 1 ? 'all from' : count > 1 ? 'the first being' : 'which is';
  const message = `${name} was only partly written. ${who} left out ${formatCount(count)} of its ${plural(length, 'element')}, ${where} ${elementOf(output, first)}.`;
  return unwritten(output, message, first);
}

/** All that is known is that the elements from `first` on hold zeros. */
export function stillZero(output: OutputBuffer, first: number): Problem {
  const { name, length } = output;
  const message = first
    ? `${name} looks only partly written: its last ${plural(length - first, 'element')}, from ${elementOf(output, first)}, still hold zeros.`
    : `${name} is still all zeros: it was never written, or only with zeros.`;
  return unwritten(output, message, first);
}

const CAUSES: Record<keyof NonFinite, string> = {
  NaN: 'NaN often comes of 0 / 0, Inf - Inf, 0 * Inf, the sqrt or log of a negative number, or bits of another type.',
  Inf: 'Inf often comes of a division by zero, of log(0), and of overflow, as in exp or an unstable iteration.',
};

/** `given` counts those in the job's inputs. */
export function notFinite(
  output: OutputBuffer,
  what: keyof NonFinite,
  found: Tally,
  given: number,
): Problem {
  const { name, writers } = output;
  const { count, first } = found;
  const where = `${count > 1 ? 'the first ' : ''}at ${elementOf(output, first)}`;
  const inputs = given ? `only ${formatCount(given)}` : 'none';
  const message = `${name} holds ${plural(count, `${what} value`)} after the run, ${where}. The inputs had ${inputs}.`;
  return problem('launch', message, {
    severity: 'warning',
    path: writers.length === 1 ? writers[0]!.path : ['buffers', name],
    hints: [CAUSES[what]],
    element: { buffer: name, index: first },
  });
}
