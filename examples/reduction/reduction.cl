// Sums an array. Each work-group leaves one partial sum, and a second launch adds those up.
__kernel void sum(__global const float *src, __global float *sums, __local float *scratch, int n) {
  int lane = get_local_id(0);

  // Striding by the global size keeps neighbouring work-items on neighbouring elements.
  float own = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) own += src[i];
  scratch[lane] = own;

  // The work-group's size must be a power of two.
  for (int width = get_local_size(0) / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < width) scratch[lane] += scratch[lane + width];
  }
  if (lane == 0) sums[get_group_id(0)] = scratch[0];
}
