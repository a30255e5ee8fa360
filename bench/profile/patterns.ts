// Ways to use memory, each a line that is both OpenCL C and CUDA. `a` is read and `b` written.
const HASH = '((i * 2654435761u ^ (i * 2654435761u) >> 15) * 2246822519u >> 8)';

/** A tile of `type` is written in order, and then read at `index`. */
const tiled = (type: string, index: string, only = 'true') =>
  `LOCAL ${type} t[1024]; ${type} v = IN(${type})[i]; for (int k = 0; k < 4; k++) t[l + 256 * k] = v; SYNC; if (${only}) OUT(${type})[i] = t[${index}];`;

const square = (columns: number) =>
  `LOCAL float t[32][${columns}]; for (int k = 0; k < 4; k++) t[l % 32][l / 32 + 8 * k] = a[i + k * 4096]; SYNC; b[i] = t[l / 32][l % 32];`;

export const PATTERNS: Readonly<Record<string, string>> = {
  in_order: 'b[i] = a[i];',
  reversed: 'b[i] = a[8191 - i];',
  stride_2: 'b[i] = a[2 * i];',
  stride_3: 'b[3 * i] = a[i];',
  stride_32: 'b[i] = a[32 * i];',
  offset_1: 'b[i + 1] = a[i + 1];',
  broadcast: 'b[i] = a[i / 32];',
  gather: `b[i] = a[${HASH} % 512];`,
  scatter: `b[${HASH} % 65536] = a[i];`,
  bytes: 'OUT(char)[i] = IN(char)[3 * i];',
  wide_8: 'OUT(float2)[i] = IN(float2)[i + 1];',
  wide_16: 'OUT(float4)[i] = IN(float4)[3 * i];',
  wide_16_broadcast: 'OUT(float4)[i] = IN(float4)[i / 16];',
  branch: 'if (i % 3) b[i] = a[i]; else OUT(char)[4 * i] = IN(char)[64 * i];',
  uneven_loop:
    'float s = 0; ROLLED for (uint k = 0; k < i % 7; k++) s += a[k * 4096 + i]; b[i] = s;',
  skipping_loop: `float s = 0; ROLLED for (uint k = 0; k < 24; k++) if ((${HASH} >> k) % 4 == 0) s += a[k * 4096 + i]; b[i] = s;`,
  long_loop: `float s = 0; ROLLED for (uint k = 0; k < 3000; k++) s += a[(i * (k % 5) + k) % 65536]; b[i] = s;`,
  many_groups: `b[i % 65536] = a[${HASH} % 512];`,
  tile_columns: square(32),
  tile_padded: square(33),
  local_stride_2: tiled('float', '2 * l'),
  local_stride_3: tiled('float', '3 * l'),
  local_broadcast: tiled('float', 'l / 8 * 32'),
  local_gather: tiled('float', `${HASH} % 1024`),
  local_branch: tiled('float', '4 * l', 'l % 3 == 0'),
  local_8: tiled('float2', '255 - l'),
  local_8_stride_2: tiled('float2', '2 * l'),
  local_8_pairs: tiled('float2', 'l / 2 * 2'),
  local_8_gather: tiled('float2', `${HASH} % 1024`),
  local_16: tiled('float4', '255 - l'),
  local_16_stride_4: tiled('float4', '4 * l'),
  local_16_broadcast: tiled('float4', 'l / 4 * 8'),
  local_16_gather: tiled('float4', `${HASH} % 1024`),
  local_tree:
    'LOCAL float t[256]; t[l] = a[i]; ROLLED for (uint s = 1; s < 256; s *= 2) { SYNC; if (2 * s * l < 256) t[2 * s * l] += t[2 * s * l + s]; } if (!l) b[i] = t[0];',
};

export const GROUP = 256;
export const ELEMENTS = 2 ** 18;
export const itemsOf = (name: string): number => (name === 'many_groups' ? 2 ** 22 : 4096);

const OPENCL = `#define KERNEL(name) __kernel void name(__global const float *a, __global float *b)
#define IDS uint i = get_global_id(0), l = get_local_id(0)
#define IN(type) ((__global const type *)a)
#define OUT(type) ((__global type *)b)
#define LOCAL __local
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define ROLLED`;

const CUDA = `typedef unsigned uint;
#define KERNEL(name) extern "C" __global__ void name(const float *a, float *b)
#define IDS uint i = blockIdx.x * blockDim.x + threadIdx.x, l = threadIdx.x
#define IN(type) ((const type *)a)
#define OUT(type) ((type *)b)
#define LOCAL __shared__
#define SYNC __syncthreads()
#define ROLLED _Pragma("unroll 1")`;

const kernelsOf = (names: readonly string[]) =>
  names.map((name) => `KERNEL(${name}) { IDS; ${PATTERNS[name]} }`).join('\n');

/** The kernels are its last lines, in their order. */
export const openclSource = (names: readonly string[]): string =>
  `${OPENCL}\n${kernelsOf(names)}\n`;

export const patternJob = (names: readonly string[]) => ({
  buffers: { a: { type: 'float', shape: [ELEMENTS] }, b: { type: 'float', shape: [ELEMENTS] } },
  steps: names.map((kernel) => ({
    kernel,
    global: [itemsOf(kernel)],
    local: [GROUP],
    args: ['a', 'b'],
  })),
});

export const cudaSource = (names: readonly string[]): string => `${CUDA}
${kernelsOf(names)}
int main() {
  float *a, *b;
  cudaMalloc(&a, ${4 * ELEMENTS});
  cudaMalloc(&b, ${4 * ELEMENTS});
  ${names.map((name) => `${name}<<<${itemsOf(name) / GROUP}, ${GROUP}>>>(a, b);`).join('\n  ')}
  return cudaDeviceSynchronize();
}
`;
