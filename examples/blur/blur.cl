// Enlarges a picture, and averages each new pixel with its neighbours. `scale` is the size of a new
// pixel in old ones. The job's sampler decides what lies past the edges.
__kernel void blur(__read_only image2d_t src, __write_only image2d_t dst, sampler_t edges,
                   int radius, float scale) {
  int2 here = (int2)(get_global_id(0), get_global_id(1));
  float2 centre = convert_float2(here) + 0.5f;
  float4 sum = 0;
  for (int y = -radius; y <= radius; y++) {
    for (int x = -radius; x <= radius; x++) {
      sum += read_imagef(src, edges, scale * (centre + (float2)(x, y)));
    }
  }
  int side = 2 * radius + 1;
  write_imagef(dst, here, sum / (side * side));
}
