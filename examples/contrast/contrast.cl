// The contrast at each pixel: the standard deviation of the pixels within RADIUS of it.
// It has a mistake, and is slower than it need be. The tutorial finds out why.
__kernel void contrast(__global const float *picture, __global float *out, const int size) {
  const int row = get_global_id(0), column = get_global_id(1);
  float sum = 0, squares = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++) {
    for (int dx = -RADIUS; dx <= RADIUS; dx++) {
      const int y = clamp(row + dy, 0, size - 1), x = clamp(column + dx, 0, size - 1);
      const float pixel = picture[y * size + x];
      sum += pixel;
      squares += pixel * pixel;
    }
  }
  const float count = (2 * RADIUS + 1) * (2 * RADIUS + 1);
  const float mean = sum / count;
  const float variance = squares / count - mean * mean;
  out[row * size + column] = sqrt(variance);
}
