import { randomFillSync } from 'node:crypto';
import { CL, HostMemory } from '../../../../native-bridge';
import { formatBytes } from '../../../../shared/format';
import { fail } from '../../../../shared/problem';
import { wallTime, type Microbenchmark, type Harness } from './harness';

const MARK_BYTES = 4096;

/** Host memory that the driver allocated, which a GPU reaches without a staging copy. */
function pinnedMemory(harness: Harness, bytes: number): HostMemory {
  const { queue } = harness.runtime;
  const buffer = harness.buffer(bytes, CL.MEM_READ_WRITE | CL.MEM_ALLOC_HOST_PTR);
  const mapping = queue.mapBuffer(buffer, CL.MAP_READ | CL.MAP_WRITE, { blocking: true });
  mapping.event.release();
  harness.resources.own({ release: () => queue.unmap(mapping).release() });
  return mapping.memory;
}

/** Timed by the host, since a driver's events may leave out its own staging copy. */
function bothWays(harness: Harness, host: HostMemory, kind: string) {
  const { queue } = harness.runtime;
  const { byteLength: amount } = host;
  const buffer = harness.buffer(amount);
  const method = `${formatBytes(amount)} of ${kind}`;
  const timed = (call: 'writeBuffer' | 'readBuffer') => () =>
    wallTime(() => {
      queue[call](buffer, host, { blocking: true }).release();
      queue.finish();
    });

  const mark = randomFillSync(new Uint32Array(MARK_BYTES / 4));
  const fill = (words: Uint32Array) => {
    for (let offset = 0; offset < amount; offset += MARK_BYTES) host.write(words, offset);
  };
  const arrived = (offset: number) =>
    host.read(new Uint32Array(mark.length), offset).every((word, i) => word === mark[i]);

  return {
    up() {
      fill(mark);
      const check = () =>
        harness.verify('a transfer', buffer, amount / 4, (i) => mark[i % mark.length]!);
      return harness.fastest([{ method, amount, run: timed('writeBuffer'), check }]);
    },
    down() {
      fill(new Uint32Array(mark.length));
      const check = () => {
        if (![0, amount / 2, amount - MARK_BYTES].every(arrived))
          fail('mismatch', 'The device sent back other bytes than it was given.');
      };
      return harness.fastest([{ method, amount, run: timed('readBuffer'), check }]);
    },
  };
}

export const transfers: Microbenchmark = {
  source: () => '',
  measure(harness) {
    const bytes = harness.plan.transferBytes;
    const plain = bothWays(
      harness,
      harness.resources.own(HostMemory.allocate(bytes)),
      'ordinary memory',
    );
    const pinned = bothWays(harness, pinnedMemory(harness, bytes), 'mapped CL_MEM_ALLOC_HOST_PTR');
    return {
      upload: plain.up,
      download: plain.down,
      pinnedUpload: pinned.up,
      pinnedDownload: pinned.down,
    };
  },
};
