// Sums each row of a table, one work-group a row. Find its mistake:
//
// 1. Press Run. The first row is 96 ones, and yet its sum is 64.
// 2. Press Check. It finds nothing: no access is out of bounds or races.
// 3. Click left of the number of the line with +=, and press F5.
// 4. Type partial[lane] into the Work-group panel. Each F5 now shows
//    the next pass. The first `live` values should always add up to 96.
//    Which pass leaves one of them behind?
__kernel void row_sums(__global const int *table, __global int *sums,
                       __local int *partial) {
  int lane = get_local_id(0), row = get_group_id(0);
  int columns = get_local_size(0);
  partial[lane] = table[row * columns + lane];

  // Each pass folds the upper half of the live values onto the lower.
  for (int live = columns; live > 1; live /= 2) {
    int kept = live / 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < kept) partial[lane] += partial[lane + kept];
  }
  if (lane == 0) sums[row] = partial[0];
}

// The answer: 96 halves to 48, 24, 12, 6 and 3, and 3 / 2 is 1. So the
// last pass adds the second value to the first, and drops the third.
// With a COLUMNS of 64 or 128 the mistake never shows. To mend it, add
// this at the end of the loop's body:
//
//   if (lane == 0 && live % 2 == 1) partial[0] += partial[live - 1];
