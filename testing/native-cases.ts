// Kernels for the check on the device, with what it must say of each. Every driver gets them all.
import type { CheckReport } from '../shared/check/model';

export interface NativeCase {
  readonly name: string;
  readonly source: string;
  readonly job: object;
  /** One pattern for each problem, in any order, as `rowsOf` writes it. */
  readonly finds: readonly RegExp[];
  readonly leavesOut?: readonly RegExp[];
}

export const rowsOf = ({ problems }: Pick<CheckReport, 'problems'>): string[] =>
  problems.map(({ severity, kind, line, message }) => `${severity} ${kind} ${line}: ${message}`);

const buffer = (type: string, length: number, init?: object) => ({ type, shape: [length], init });
const ZEROS = { fill: 0 };
const ints = (length: number) => buffer('int', length, ZEROS);
const launch = (kernel: string, global: number, local: number, ...args: unknown[]) => ({
  kernel,
  global: [global],
  local: [local],
  args,
});
const image = { type: 'float4', shape: [4, 6], image: {}, init: { fill: 1 } };

const BOUNDS: NativeCase = {
  name: 'accesses out of bounds',
  source: `#define AT(p, i) (p)[i]
typedef struct { int tag; int pair[2]; } Item;
typedef struct { global int *to; } Holder;
constant int TABLE[3] = {1, 2, 3};
void put(global int *p, int i) { p[i] = 1; }
global int *pick(global int *a, global int *b, int which) { return which ? b : a; }
kernel void bad(global int *dst, global int *other, global Item *items, local int *tile, global int *none, int far) {
  int i = get_global_id(0), own[3] = {0};
  local int grid[2][4];
  AT(dst, i + 1) = 1;
  if (i == 0) dst[i - 1] = 2;
  if (i == 1) *(dst + (long)far * far) = 3;
  own[i] = 4;
  tile[i] = 5;
  if (i == 2) grid[0][i + 2] = 6;
  if (i == 3) none[2] = 7;
  if (i == 0) *(global int2 *)(other + 1) = 8;
  if (i == 1) put(pick(dst, other, i), 9);
  if (i == 2) (items + i)->tag = TABLE[i + 1];
  if (i == 3) items->pair[i - 1]++;
  if (i == 0) vstore4(vload4(0, other + 6), 1, other);
  if (i == 1) atomic_inc(dst + 4);
  Holder holder = {dst};
  if (i == 2) holder.to[far * 1000L] = 9;
  int *p = own;
  if (i == 3) other[3] = p[i + 1];
  if (i == 0) other[get_global_size(0) * 0 + (uint)(i - 1)] = 0;
  if (i == 1) own[0] = as_uint(other[8]);
}`,
  job: {
    buffers: { dst: ints(4), other: ints(8), items: buffer('Item', 2) },
    steps: [launch('bad', 4, 4, 'dst', 'other', 'items', { local: 2 }, null, 2 ** 20)],
  },
  finds: [
    /^error out-of-bounds 10: In bad, work-item 3 writes dst\[4\], past the end: dst has 4 elements.$/,
    /11: In bad, work-item 0 writes dst\[-1\], before the start/,
    /12: .* work-item 1 writes dst\[1099511627776\], past the end/,
    /13: .* work-item 3 writes own\[3\], but own has 3 elements/,
    /14: .* work-item 2 writes __local tile\[2\], past the end: tile has 2 elements. Seen 2 times/,
    /15: .* writes index 4 of a dimension of __local grid that has 4 elements/,
    /16: .* work-item 3 writes through a null pointer: the argument none is null/,
    /17: .* writes through a pointer that is not aligned/,
    /bounds 5: .* work-item 1 writes other\[9\], past the end/,
    /19: .* reads TABLE\[3\], but TABLE has 3 elements/,
    /19: .* writes items\[2\], past the end/,
    /20: .* writes pair\[2\], but pair has 2 elements/,
    /21: .* reads 16 bytes from other\[6\], which reach past the end/,
    /22: .* atomically updates dst\[4\]/,
    /24: .* writes through a pointer that leads outside all of the kernel's buffers/,
    /26: .* reads own\[4\], past the end: own has 3 elements/,
    /27: .* writes other\[4294967295\], past the end/,
    /28: .* reads other\[8\], past the end/,
  ],
};

const IMAGES: NativeCase = {
  name: 'undefined coordinates',
  source: `constant sampler_t CLAMPED = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t BARE = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
kernel void shift(read_only image2d_t src, write_only image2d_t dst, sampler_t given) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = read_imagef(src, CLAMPED, at - 1);
  sum += read_imagef(src, BARE, at + (int2)(0, 1));
  sum += read_imagef(src, given, at);
  sum += read_imagef(src, given, convert_float2(at) - 3.0f);
  write_imagef(dst, at + (int2)(1, 0), sum);
}`,
  job: {
    buffers: { src: image, dst: image },
    steps: [
      {
        kernel: 'shift',
        global: [6, 4],
        local: [2, 2],
        args: ['src', 'dst', { filter: 'linear' }],
      },
    ],
  },
  finds: [
    /^error out-of-bounds 6: In shift, work-item \(0, 3\) reads the image src at \(0, 4\), which is outside: it is 6 × 4. Seen 6 times/,
    /7: .* integer coordinates don't go with a sampler that has CLK_FILTER_LINEAR/,
    /9: .* work-item \(5, 0\) writes the image dst at \(6, 0\)/,
  ],
};

const RACES: NativeCase = {
  name: 'races',
  source: `kernel void racy(global int *dst, const global int *alias, global int *sum, global int *last, global uchar *bytes) {
  local int ring[8], bins[2]; local struct __attribute__((aligned(16))) { int is; } fenced[8];
  int l = get_local_id(0), i = get_global_id(0);
  if (l < 2) bins[l] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  ring[l] = l;
  int next = ring[(l + 1) % 8];
  fenced[l].is = l;
  barrier(CLK_GLOBAL_MEM_FENCE);
  next += fenced[7 - l].is;
  atomic_inc(&bins[l % 2]);
  if (l == 0) next += bins[1];
  sum[0] += 1;
  if (l == 0) last[0] = get_group_id(0);
  if (l == 0) next += alias[(i + 8) % 16];
  dst[i] = next;
  bytes[i] = last[1] = 1;
}`,
  job: {
    buffers: { dst: ints(16), sum: ints(1), last: ints(2), bytes: buffer('uchar', 16) },
    steps: [launch('racy', 16, 8, 'dst', 'dst', 'sum', 'last', 'bytes')],
  },
  finds: [
    /^error race 6: Data race in racy: work-item \d+ writes __local ring\[\d\] on line 6 while work-item \d+ reads it on line 7/,
    /race 8: .* writes __local fenced.* The barrier between them, on line 9, has the wrong fence flag: it lacks CLK_LOCAL_MEM_FENCE/,
    /race 11: .* atomically updates __local bins\[1\] on line 11 while work-item [08] reads it on line 12/,
    /race 13: .* writes sum\[0\] on line 13 while work-item \d+ (reads|writes) it on line 13/,
    /race 14: .* work-item [08] writes last\[0\] on line 14 while work-item [08] writes it on line 14/,
    /race 16: .* writes dst\[[08]\].* on line 16 while work-item [08] reads it on line 15/,
  ],
};

const BARRIERS: NativeCase = {
  name: 'barriers that a part of the group misses',
  source: `int meet(int x) { barrier(CLK_LOCAL_MEM_FENCE); return x; }
kernel void parted(global int *dst) {
  local int tile[8];
  int l = get_local_id(0), way = get_group_id(0);
  if (way == 0 && l >= 5) return;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < (way == 1 ? l : 1); k++) barrier(CLK_LOCAL_MEM_FENCE);
  if (way != 2 || l < 3) l += meet(0);
  if (way == 3) async_work_group_copy(tile, dst + 32, 8, 0);
  dst[get_global_id(0)] = l;
}`,
  job: { buffers: { dst: ints(40) }, steps: [launch('parted', 32, 8, 'dst')] },
  finds: [
    /^error divergence 6: In parted, only 5 of 8 work-items of work-group 0 reach the barrier on line 6.$/,
    /divergence 7: .* only 7 of 8 work-items of work-group 1 reach the barrier on line 7/,
    /divergence 1: .* only 3 of 8 work-items of work-group 2 reach the barrier on line 1/,
    /divergence 9: In parted, work-group 3 ends while an asynchronous copy is under way/,
  ],
};

const UNSET: NativeCase = {
  name: 'what nothing wrote',
  source: `kernel void unset(global int *dst, global int *fresh, const global int *zeros, local int *bins) {
  local int tile[8];
  int l = get_local_id(0), sum, flag;
  if (l < 6) tile[l] = flag = l;
  barrier(CLK_LOCAL_MEM_FENCE);
  dst[l] += tile[7 - l] + zeros[l];
  if (flag) fresh[l] += 1;
  fresh[l + 8] = sum + 1;
  if (l == 0) atomic_inc(bins);
}`,
  job: {
    buffers: {
      dst: buffer('int', 8),
      fresh: { ...buffer('int', 16), upload: false },
      zeros: buffer('int', 8),
    },
    steps: [launch('unset', 8, 8, 'dst', 'fresh', 'zeros', { local: 1 })],
  },
  finds: [
    /^error uninitialized 6: In unset, work-item 0 reads __local tile\[7\], which no work-item of its group has written. Seen 2 times/,
    /^warning uninitialized 6: .* work-item 0 reads dst\[0\], which nothing has written/,
    /^error uninitialized 7: .* work-item 6 reads flag, which has not been set/,
    /^error uninitialized 7: .* work-item 1 reads fresh\[1\], which nothing has written/,
    /^error uninitialized 8: .* work-item 0 reads sum, which has not been set/,
    /^error uninitialized 9: .* atomically updates __local bins\[0\]/,
  ],
};

const ARITHMETIC: NativeCase = {
  name: 'faults of arithmetic',
  source: `kernel void sums(global float4 *out, global int4 *whole, int big) {
  int i = get_global_id(0);
  float4 x = (float4)(1, 2, 3 - 2 * i, 4);
  float unheeded = 1.0f / (i - 1), squashed = 1 / (1 + exp(100.0f * i));
  float4 root = sqrt(x);
  out[i] = root + (i == 1 ? 0 : unheeded) + squashed;
  int lost = big * i, step = big;
  step += i == 3 ? big : 0;
  whole[i] = (int4)(i < 2 ? lost : 0, step, 7 / (2 - i), (uchar)(100.0f * i));
  int2 by = (int2)(i, 1);
  whole[i].xy += by != 0 ? 6 / by : 0;
}`,
  job: {
    buffers: { out: buffer('float4', 4), whole: buffer('int4', 4) },
    steps: [launch('sums', 4, 4, 'out', 'whole', 1_500_000_000)],
  },
  finds: [
    /^warning arithmetic 4: In sums, work-item 1 makes an Inf in 1.0f \/ \(i - 1\): 1 \/ 0.$/,
    /^warning arithmetic 4: .* work-item 1 makes an Inf in exp\(100.0f \* i\): exp\(100\)/,
    /^error arithmetic 5: .* work-item 2 makes a NaN in sqrt\(x\): sqrt\(-1\). Seen 2 times/,
    /^warning arithmetic 7: .* work-item 2 overflows an int in big \* i: 1500000000 \* 2/,
    /^error arithmetic 8: .* work-item 3 overflows an int in step \+= .*: 1500000000 \+ 1500000000/,
    /^error arithmetic 9: .* work-item 2 divides by zero in 7 \/ \(2 - i\): 7 \/ 0/,
    /^error arithmetic 9: .* work-item 3 converts 300 to uchar, which can't hold it/,
    /^warning arithmetic 11: .* work-item 0 divides by zero in 6 \/ by/,
  ],
};

const RIGHT: NativeCase = {
  name: 'right kernels',
  source: `typedef struct { char tag; float3 at; } Padded;
void add(volatile global float *to, float x) {
  uint old;
  do old = as_uint(*to);
  while (atomic_cmpxchg((volatile global uint *)to, old, as_uint(as_float(old) + x)) != old);
}
int total(local int *tile, int x) {
  int l = get_local_id(0);
  tile[l] = x;
  for (int half_ = get_local_size(0) / 2;; half_ /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!half_) break;
    if (l >= half_) continue;
    tile[l] += tile[l + half_];
  }
  return tile[0];
}
kernel void right(global int *data, global int *flags, global float *sum, global float4 *lanes, local int *tile, int never) {
  local Padded padded[8];
  local int copied[8];
  int l = get_local_id(0), i = get_global_id(0);
  event_t copy = async_work_group_copy(copied, data + i - l, 8, 0);
  padded[l].tag = l;
  padded[l].at = l;
  wait_group_events(1, &copy);
  if (l < 3) { if (never) barrier(CLK_LOCAL_MEM_FENCE); } else flags[0] = 1;
  int all = total(tile, copied[7 - l]);
  Padded theirs = padded[7 - l];
  data[i - l + theirs.tag] = all;
  if (all < flags[1]) atomic_min(flags + 1, all);
  flags[3 + atomic_inc(flags + 2)] = i;
  add(sum, theirs.at.z);
  if (l % 2) lanes[i / 2].xz = 1; else lanes[i / 2].odd = 2;
  if (l > 4) return;
  if (never) barrier(CLK_LOCAL_MEM_FENCE);
  uint hash = i * 2654435761u * 2654435761u;
  float whole, part = fract(hash / 7.0f, &whole);
  if (part > whole + 2) flags[0] = 2;
}
kernel void handed(global int *parts, volatile global int *done, global int *out) {
  parts[get_group_id(0)] = 5;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (atomic_inc(done) == 1) *out = parts[0] + parts[1];
}`,
  job: {
    buffers: {
      data: buffer('int', 32, { expr: 'i' }),
      flags: ints(35),
      sum: buffer('float', 1, ZEROS),
      lanes: buffer('float4', 16),
      parts: buffer('int', 2),
      done: buffer('int', 1),
      out: buffer('int', 1),
    },
    steps: [
      launch('right', 32, 8, 'data', 'flags', 'sum', 'lanes', { local: 8 }, 0),
      launch('handed', 2, 1, 'parts', 'done', 'out'),
    ],
  },
  finds: [],
  leavesOut: [/^handed hands data between work-items with atomic functions/],
};

export const NATIVE_CASES = [BOUNDS, IMAGES, RACES, BARRIERS, UNSET, ARITHMETIC, RIGHT];

/** What a report lacks, and what it has too much of. Empty if it is as the case says. */
export function faultsOf({ finds, leavesOut = [] }: NativeCase, report: CheckReport): string[] {
  const [said, wanted] = [
    [...rowsOf(report), ...report.leftOut],
    [...finds, ...leavesOut],
  ];
  return [
    ...wanted.filter((one) => !said.some((row) => one.test(row))).map((one) => `missing ${one}`),
    ...said.filter((row) => !wanted.some((one) => one.test(row))),
  ];
}
