/** The line of a source that ends in `// NAME`. */
export function lineOf(source: string, name: string): number {
  const index = source.split('\n').findIndex((line) => line.endsWith(`// ${name}`));
  if (index < 0) throw new Error(`No line is marked ${name}.`);
  return index + 1;
}

export const HEADER = `#define GAIN 3
typedef struct { uchar tag; int2 at; short taps[3]; } Cell;
typedef struct __attribute__((packed)) { uchar a; uint b; } Tight;
enum { BIAS = 7 };
__constant int STEPS[4] = {1, 10, 100, 1000};

int scaled(int x, int *calls) {
  *calls += 1;
  return x * GAIN; // scale
}
`;

/** It uses only integers, so every device must give the same values. */
export const INTEGERS = `#include "cell.h"

__kernel void values(__global const int *src, __global int *dst, __global int *count, int n) {
  __local int shared[8];
  int id = get_global_id(0), lid = get_local_id(0);
  int later, calls = 0;
  bool odd = id & 1;
  ulong big = 0xfffffffffffffff0ul + id;
  int4 v = (int4)(id, -id, 2, 3);
  v.zw = v.xy * 2;
  Cell cell = {1, (int2)(id, 5), {1, 2, 3}};
  cell.taps[lid % 3] = -4;
  Tight tight = {1, 0x01020304};
  int partly[3];
  partly[1] = STEPS[id % 4];
  __global const int *p = src + id + 1, *before = src - 2, *none = 0;
  shared[lid] = p[-1]; // share
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0; // met
  for (int i = 0; i < n; i++) { // loop
    if (i % 2 == odd) // test
      sum += scaled(shared[i], &calls); // add
  }
  // nothing
  if (id > 100)
    sum = -1; // never
  atomic_inc(count);
  later = sum +
          BIAS; // continued
  dst[id] = later; // store
} // end
`;

/** The arguments of `writeJob`. */
export const INTEGERS_JOB = [
  INTEGERS,
  {
    buffers: {
      input: { type: 'int', shape: [16], init: { expr: 'i * i' } },
      output: { type: 'int', shape: [16] },
      count: { type: 'int', shape: [1], init: { fill: 0 } },
    },
    steps: [{ kernel: 'values', global: [16], local: [8], args: ['input', 'output', 'count', 4] }],
  },
  { 'cell.h': HEADER },
] as const;
