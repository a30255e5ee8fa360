// Square roots by Newton's method, with enough passes to take about as long as a transfer.
__kernel void roots(__global const float *src, __global float *dst, int passes) {
  size_t i = get_global_id(0);
  float root = src[i];
  for (int pass = 0; pass < passes; pass++) root = (root + src[i] / root) / 2;
  dst[i] = root;
}
