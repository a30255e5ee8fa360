import type { Problem } from '../../../../shared/problem';
import { chunksIn, fillMemory } from '../../../data/chunks';
import { notWritten } from '../../../guards/warnings';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import { resultBuffer } from '../../../worker/results';
import { outputOf } from './outputs';

/** A number of every floating-point type, so that no image's conversion changes it. */
const MARK = 0x3b;

/**
 * Runs the job again with a mark in place of the outputs' zeros. An element that is zero after the
 * first run and marked after this one was not written.
 */
export function unwritten(
  request: ExecuteRequest & { resultId: string; outputs: readonly string[] },
): Problem[] {
  using execution = new Execution(request);
  const { buffers } = execution;
  const slots = request.outputs.map((name) => buffers.get(name));
  for (const slot of slots) {
    fillMemory(slot, buffers.initial(slot), ({ view }) => new Uint8Array(view.buffer).fill(MARK));
  }
  execution.upload();
  execution.runSteps();
  execution.download();

  return slots.flatMap((slot) => {
    const { size } = slot.type;
    const earlier = chunksIn(slot, resultBuffer({ ...request, buffer: slot.name }).contents);
    const left = { count: 0, first: Infinity };
    for (const { first, count, view } of chunksIn(slot, buffers.contents(slot))) {
      const [now, then] = [view, earlier.next().value.view].map(
        ({ buffer }) => new Uint8Array(buffer),
      );
      for (let i = 0; i < count; i++) {
        let at = i * size;
        while (at < (i + 1) * size && now![at] === MARK && then![at] === 0) at++;
        if (at < (i + 1) * size) continue;
        left.count++;
        left.first = Math.min(left.first, first + i);
      }
    }
    return left.count ? notWritten(outputOf(slot, execution), left) : [];
  });
}
