// Inclusive prefix sums: scan each block, scan the blocks' totals, then add those back.
__kernel void scan_blocks(__global const int *src, __global int *dst, __global int *totals,
                          __local int *block, int n) {
  int i = get_global_id(0), lane = get_local_id(0), size = get_local_size(0);
  block[lane] = i < n ? src[i] : 0;

  for (int reach = 1; reach < size; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int before = lane >= reach ? block[lane - reach] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    block[lane] += before;
  }
  if (i < n) dst[i] = block[lane];
  if (lane == size - 1) totals[get_group_id(0)] = block[lane];
}

__kernel void add_offsets(__global int *dst, __global const int *offsets, int n) {
  int i = get_global_id(0), group = get_group_id(0);
  if (group > 0 && i < n) dst[i] += offsets[group - 1];
}
