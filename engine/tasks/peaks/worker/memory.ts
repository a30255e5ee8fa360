import { NDRange } from '../../../../native-bridge';
import { formatBytes } from '../../../../shared/format';
import type { Candidate, Microbenchmark, Harness } from './harness';
import type { MemoryShape } from './plan';
import { laneNumbers, laneSum, upTo, vector, word } from './vectors';

/** Scatters consecutive numbers over all 32 bits, so that memory compression gains nothing. */
const SCATTER = 2654435761;

const nameOf = (verb: string, { width, each, local }: MemoryShape) =>
  `${verb}_${width}_${each}_${local}`;

/** `body` sees `i`, the index of each of the work-item's vectors in turn. */
const eachVector = ({ each }: MemoryShape, body: string) => `
  size_t i = get_group_id(0) * get_local_size(0) * ${each} + get_local_id(0);
  #pragma unroll ${Math.min(each, 16)}
  for (int k = 0; k < ${each}; k++, i += get_local_size(0)) ${body};`;

function readSource(shape: MemoryShape): string {
  const type = vector('uint', shape.width);
  return `
__kernel void ${nameOf('read', shape)}(
    __global const ${type} *restrict data, __global uint *restrict sums, uint salt) {
  ${type} sum = 0;
  ${eachVector(shape, 'sum += data[i]')}
  sums[get_global_id(0)] = salt + ${laneSum('sum', shape.width)};
}`;
}

function writeSource(shape: MemoryShape): string {
  const { width } = shape;
  const type = vector('uint', width);
  return `
__kernel void ${nameOf('write', shape)}(__global ${type} *data, uint salt) {
  ${eachVector(shape, `data[i] = ((uint)i * ${width} + ${laneNumbers(width)}) * ${SCATTER}u + salt`)}
}
__kernel void ${nameOf('copy', shape)}(
    __global const ${type} *restrict from, __global ${type} *restrict to, uint salt) {
  ${eachVector(shape, 'to[i] = from[i] + salt')}
}`;
}

function measure(harness: Harness) {
  const { memoryBytes, reads, writes } = harness.plan;
  const words = memoryBytes / 4;
  const data = harness.buffer(memoryBytes);
  // Each candidate has a salt of its own, so that none passes on another's results.
  let salts = 0;
  let dataSalt = 0;
  const stored = (index: number) => Math.imul(index, SCATTER) + dataSalt;

  function launch(verb: string, shape: MemoryShape, count: number) {
    const { kernel, local } = harness.kernel(nameOf(verb, shape), shape.local);
    const items = count / shape.width / shape.each;
    const range = new NDRange([items], [local]);
    const method = `${shape.each} × ${vector('uint', shape.width)} a work-item, over ${formatBytes(count * 4)}`;
    return { kernel, local, items, method, salt: ++salts, run: () => harness.time(kernel, range) };
  }

  function write(shape: MemoryShape): Candidate {
    const { kernel, method, salt, run } = launch('write', shape, words);
    kernel.setArgs(data, word(salt));
    return {
      method,
      amount: memoryBytes,
      run() {
        dataSalt = salt;
        return run();
      },
      check: () => harness.verify('the writing of memory', data, words, stored),
    };
  }

  function read(shape: MemoryShape): Candidate {
    const { width, each } = shape;
    const { kernel, local, items, method, salt, run } = launch('read', shape, words);
    const sums = harness.buffer(items * 4);
    kernel.setArgs(data, sums, word(salt));
    const sumOf = (item: number) => {
      const first = (item - (item % local)) * each + (item % local);
      const indexOf = (n: number) => (first + Math.floor(n / width) * local) * width + (n % width);
      return upTo(each * width).reduce((sum, n) => sum + stored(indexOf(n)), salt);
    };
    const check = () => harness.verify('a sum over memory', sums, items, sumOf);
    return { method, amount: memoryBytes + sums.byteLength, run, check };
  }

  function copy() {
    const target = harness.buffer(memoryBytes / 2);
    return writes.map((shape): Candidate => {
      const { kernel, method, salt, run } = launch('copy', shape, words / 2);
      kernel.setArgs(data, target, word(salt));
      const check = () => harness.verify('a copy', target, words / 2, (i) => stored(i) + salt);
      return { method, amount: memoryBytes, run, check };
    });
  }

  return {
    writeBandwidth: () => harness.fastest(writes.map(write)),
    readBandwidth: () => harness.fastest(reads.map(read)),
    copyBandwidth: () => harness.fastest(copy()),
  };
}

/** Global memory's bandwidth. The reads and copies are of what the writes left. */
export const memory: Microbenchmark = {
  source: ({ reads, writes }) => [...reads.map(readSource), ...writes.map(writeSource)].join('\n'),
  measure,
};
