// For each point c, counts the passes of z = z * z + c until z leaves the circle of radius 2.
__kernel void mandelbrot(__global int *passes, float2 centre, float pixel, int limit) {
  int x = get_global_id(0), y = get_global_id(1);
  int width = get_global_size(0), height = get_global_size(1);
  float2 c = centre + pixel * (float2)(x - width / 2, y - height / 2);

  float2 z = 0;
  int pass = 0;
  for (; pass < limit && dot(z, z) <= 4; pass++) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  }
  passes[y * width + x] = pass;
}
