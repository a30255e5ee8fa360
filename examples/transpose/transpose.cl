// Transposes a matrix through a tile, so that both the reads and the writes run along rows.
__kernel void transpose(__global const float *src, __global float *dst, int rows, int columns) {
  // The spare column puts the elements of a tile's column in different memory banks.
  __local float tile[TILE][TILE + 1];
  int x = get_local_id(0), y = get_local_id(1);
  int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

  if (top + y < rows && left + x < columns) tile[y][x] = src[(top + y) * columns + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (left + y < columns && top + x < rows) dst[(left + y) * rows + top + x] = tile[x][y];
}
