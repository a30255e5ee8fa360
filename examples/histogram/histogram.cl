// Counts values into BINS equal bins between 0 and 1. Each work-group counts in __local memory
// first, which spares most of the slow atomics on global memory.
__kernel void histogram(__global const float *samples, __global uint *counts, int n) {
  __local uint own[BINS];
  int lane = get_local_id(0), size = get_local_size(0);

  for (int bin = lane; bin < BINS; bin += size) own[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(&own[clamp((int)(samples[i] * BINS), 0, BINS - 1)]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int bin = lane; bin < BINS; bin += size) atomic_add(&counts[bin], own[bin]);
}
