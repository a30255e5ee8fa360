import type { BufferComparison } from '../../../shared/compare/model';
import type { Tolerance } from '../../../shared/results/comparison';
import { MAX_PAGE_ELEMENTS, type BufferInfo, type Page } from '../../../shared/results/model';
import type { TaskContext, RunReport } from '../../../shared/task';
import type { Engine } from '../../pipeline';
import { readPage } from '../results/results';
import { BufferDifference } from './difference';
import type * as Methods from './worker/methods';

/** Small enough that comparing one keeps the caller's process busy only for a moment. */
const PAGE_BYTES = 2 ** 18;

export type HeldResult = Required<Pick<RunReport, 'resultId' | 'buffers'>>;

/** Compares one buffer of `actual` with its namesake. Only pages whose hashes differ are fetched. */
export async function compareBuffer(
  engine: Engine,
  info: BufferInfo,
  [actual, reference]: readonly [HeldResult, HeldResult],
  tolerance: Tolerance,
  context: TaskContext,
  onDiffering?: (page: Page) => Promise<void>,
): Promise<BufferComparison> {
  const difference = new BufferDifference(info, tolerance);
  const other = reference.buffers.find(({ name }) => name === info.name);
  if (other?.type.size !== info.type.size) return { ...difference.result, verdict: 'different' };

  const count = Math.min(MAX_PAGE_ELEMENTS, Math.ceil(PAGE_BYTES / info.type.size));
  const refs = [actual, reference].map(({ resultId }) => ({ resultId, buffer: info.name, count }));
  const [ours, theirs] = await Promise.all(
    refs.map(async (ref) => {
      const { worker, options } = engine.results.holderOf(ref, context);
      return worker.typed<typeof Methods>().call('digest', ref, options);
    }),
  );
  for (const [page, hash] of ours!.entries()) {
    if (hash === theirs![page]) continue;
    const start = page * count;
    const [a, b] = await Promise.all(
      refs.map((ref) => readPage(engine, { ...ref, start }, context)),
    );
    difference.add(start, a!.bytes, b!.bytes);
    await onDiffering?.(a!);
  }
  return difference.result;
}
