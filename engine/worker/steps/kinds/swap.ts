import { isDeepStrictEqual } from 'node:util';
import { formatShape } from '../../../../shared/format';
import { at, fail } from '../../../../shared/problem';
import type { Slot } from '../../job/buffer';
import type { StepCompiler } from '../step';

const describe = ({ name, shape, type, image }: Slot) =>
  `${name} is ${formatShape(shape)} of ${type.name}` +
  (image ? ` (${image.type}, ${image.format.order} ${image.format.type})` : '');

export const compileSwap: StepCompiler<'swap'> = ({ swap }, { execution, path }) => {
  const slot = (i: 0 | 1) => at([...path, 'swap', i], () => execution.buffers.get(swap[i]));
  const [a, b] = [slot(0), slot(1)];
  if (
    a.length !== b.length ||
    a.type.name !== b.type.name ||
    !isDeepStrictEqual(a.image, b.image)
  ) {
    fail('input', `Only buffers alike can swap, but ${describe(a)} and ${describe(b)}.`);
  }
  a.output = b.output = true;
  return () => {
    [a.memory, b.memory] = [b.memory, a.memory];
  };
};
