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
  const parent = [a, b].find((one) => execution.buffers.viewsOf(one).length);
  if (parent) fail('input', `Other buffers lie in ${parent.name}, so it can't swap. Swap those.`);
  if (!a.svm !== !b.svm || !a.view !== !b.view) {
    const [key, odd] =
      !a.svm !== !b.svm ? (['svm', a.svm ? a : b] as const) : (['in', a.view ? a : b] as const);
    fail('input', `Only buffers alike can swap, but ${odd.name} alone has "${key}".`);
  }
  a.output = b.output = true;
  return () => {
    [a.memory, b.memory] = [b.memory, a.memory];
  };
};
