interface Snippet {
  readonly name: string;
  readonly summary: string;
  /** It goes at file level, and not inside a function. */
  readonly top?: boolean;
  /** `${1:name}` is a place to fill in, and `$1` repeats it. */
  readonly body: string;
}

export const SNIPPETS: readonly Snippet[] = [
  {
    name: 'kernel1d',
    summary: 'Kernel with one work-item an element',
    top: true,
    body: `__kernel void \${1:map}(__global const \${2:float} *src, __global $2 *dst, uint n) {
\tsize_t i = get_global_id(0);
\tif (i >= n) return;
\tdst[i] = \${0:src[i]};
}`,
  },
  {
    name: 'kernel2d',
    summary: 'Kernel over a grid',
    top: true,
    body: `__kernel void \${1:grid}(__global const \${2:float} *src, __global $2 *dst, int width, int height) {
\tint x = get_global_id(0), y = get_global_id(1);
\tif (x >= width || y >= height) return;
\tdst[y * width + x] = \${0:src[y * width + x]};
}`,
  },
  {
    name: 'kernelImage',
    summary: 'Kernel from image to image',
    top: true,
    body: `__kernel void \${1:filter}(__read_only image2d_t src, __write_only image2d_t dst) {
\tconst sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
\tint2 at = (int2)(get_global_id(0), get_global_id(1));
\tif (any(at >= get_image_dim(dst))) return;
\twrite_imagef(dst, at, \${0:read_imagef(src, nearest, at)});
}`,
  },
  {
    name: 'reduction',
    summary: 'Kernel that sums each work-group in local memory',
    top: true,
    body: `__kernel void \${1:sum}(__global const \${2:float} *src, __global $2 *sums, __local $2 *part, uint n) {
\tsize_t i = get_global_id(0), l = get_local_id(0);
\tpart[l] = i < n ? src[i] : 0;
\tfor (size_t left = get_local_size(0); left > 1; left = (left + 1) / 2) {
\t\tbarrier(CLK_LOCAL_MEM_FENCE);
\t\tif (l < left / 2) part[l] += part[l + (left + 1) / 2];
\t}
\tif (l == 0) sums[get_group_id(0)] = part[0];
}`,
  },
  {
    name: 'atomicAddFloat',
    summary: 'Function that adds to a float atomically',
    top: true,
    body: `void \${1:atomic_add_float}(volatile __global float *p, float value) {
\tuint seen, was = as_uint(*p);
\tdo {
\t\tseen = was;
\t\twas = atomic_cmpxchg((volatile __global uint *)p, seen, as_uint(as_float(seen) + value));
\t} while (was != seen);
}`,
  },
  {
    name: 'typedefStruct',
    summary: 'Struct with a name of its own',
    top: true,
    body: 'typedef struct {\n\t${2:float4 position};\n} ${1:Item};',
  },
  {
    name: 'gid',
    summary: 'Global index with a bounds check',
    body: 'size_t ${1:i} = get_global_id(${2:0});\nif ($1 >= ${3:n}) return;',
  },
  {
    name: 'forLoop',
    summary: 'Counting loop',
    body: 'for (int ${1:k} = 0; $1 < ${2:n}; $1++) {\n\t$0\n}',
  },
  {
    name: 'gridStride',
    summary: 'Loop that covers n elements at any global size',
    body: 'for (size_t ${1:i} = get_global_id(0); $1 < ${2:n}; $1 += get_global_size(0)) {\n\t$0\n}',
  },
  {
    name: 'tile',
    summary: "Stage a work-group's elements in local memory",
    body: `__local \${1:float} \${2:tile}[\${3:256}];
$2[get_local_id(0)] = \${4:src}[get_global_id(0)];
barrier(CLK_LOCAL_MEM_FENCE);`,
  },
  {
    name: 'printOnce',
    summary: 'printf from the first work-item only',
    body: 'if (get_global_id(0) == 0) printf("${1:%d}\\\\n", ${2:n});',
  },
];
