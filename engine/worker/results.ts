import { randomUUID } from 'node:crypto';
import type { HostMemory } from '../../native-bridge';
import { fail } from '../../shared/problem';
import { RESULTS_GONE, type BufferInfo, type BufferRef } from '../../shared/results/model';

/** The latest run, and the one before it to compare with. */
const KEPT_RESULTS = 2;

export interface ResultBuffer extends BufferInfo {
  readonly initial: HostMemory;
  /** The very same object as `initial` where no step could write. */
  readonly contents: HostMemory;
  /** What the job's `expect` asked for. */
  readonly expected?: HostMemory;
}

const results = new Map<string, readonly ResultBuffer[]>();

/** Takes over the buffers' memory, and gives the id under which they can be asked for. */
export function keepResult(buffers: readonly ResultBuffer[]): string {
  const id = randomUUID();
  results.set(id, buffers);
  for (const [oldId, old] of results) {
    if (results.size <= KEPT_RESULTS) break;
    for (const { initial, contents, expected } of old) {
      expected?.release();
      initial.release();
      contents.release();
    }
    results.delete(oldId);
  }
  return id;
}

const buffersOf = (resultId: string) => results.get(resultId) ?? fail('input', RESULTS_GONE);

/** With a `stage`, its `contents` are those of that stage. */
export function resultBuffer({ resultId, buffer, stage }: BufferRef): ResultBuffer {
  const found =
    buffersOf(resultId).find(({ name }) => name === buffer) ??
    fail('input', `No buffer is named "${buffer}".`);
  if (!stage) return found;
  const contents = stage === 'input' ? found.initial : found.expected;
  return { ...found, contents: contents ?? fail('input', `The job expects nothing of ${buffer}.`) };
}

/** Takes over the buffer's memory, which then goes with the rest of that result. */
export function addToResult(resultId: string, buffer: ResultBuffer): void {
  results.set(resultId, [...buffersOf(resultId), buffer]);
}
