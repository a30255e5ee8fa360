// Averages each pixel with its neighbours. The job's sampler decides what lies past the edges.
__kernel void blur(__read_only image2d_t src, __write_only image2d_t dst, sampler_t edges,
                   int radius) {
  int2 here = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int y = -radius; y <= radius; y++) {
    for (int x = -radius; x <= radius; x++) sum += read_imagef(src, edges, here + (int2)(x, y));
  }
  int side = 2 * radius + 1;
  write_imagef(dst, here, sum / (side * side));
}
