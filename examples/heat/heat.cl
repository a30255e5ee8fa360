// One time step of the heat equation on a plate that wraps around at its edges.
// `real` comes from the job's defines: try double.
__kernel void diffuse(__global const real *src, __global real *dst, real rate) {
  int x = get_global_id(0), y = get_global_id(1), n = get_global_size(0);
  real here = src[y * n + x];
  real around = src[y * n + (x + 1) % n] + src[y * n + (x + n - 1) % n] +
                src[(y + 1) % n * n + x] + src[(y + n - 1) % n * n + x];
  dst[y * n + x] = here + rate * (around - 4 * here);
}
