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

export function resultBuffer({ resultId, buffer }: BufferRef): ResultBuffer {
  const buffers = results.get(resultId) ?? fail('input', RESULTS_GONE);
  return (
    buffers.find(({ name }) => name === buffer) ?? fail('input', `No buffer is named "${buffer}".`)
  );
}
