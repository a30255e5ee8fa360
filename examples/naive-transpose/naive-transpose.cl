// Right, and slow on a GPU. Press Profile, and cure the access pattern, then the conflicts.
// On a CPU, choose a GPU's model first. The transpose example is where that leads.
__kernel void transpose(__global const float *src, __global float *dst, int rows, int columns) {
  int x = get_global_id(0), y = get_global_id(1);
  if (y < rows && x < columns) dst[x * rows + y] = src[y * columns + x];
}
