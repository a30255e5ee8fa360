// C = A B for row-major matrices: A is M x K, B is K x N. The job's defines shape the work:
//   BM, BN, BK  A work-group computes BM x BN of C, taking BK steps along K at a time.
//   TM, TN      A work-item keeps TM x TN of that in registers.
//   VW          Memory is read and written VW floats at a time.
//   STAGES      With 2, the next tiles load while the current ones are multiplied.
//   STRIP       Consecutive work-items fill a strip this wide, so that they share their reads.
//   PAD         Spare floats in a row of the A tile, against bank conflicts.
// M, N and K are at least a tile, and N and K are multiples of VW.
#define STEPS ((K + BK - 1) / BK)
#define SPARE (STEPS * BK - K)
#define ROWS (BM / TM)
#define COLUMNS (BN / TN)
#define ITEMS (ROWS * COLUMNS)
#define A_LOADS (BM * BK / VW / ITEMS)
#define B_LOADS (BN * BK / VW / ITEMS)

#define PASTE(a, b) a##b
#define WIDE(name, width) PASTE(name, width)
#if VW == 1
typedef float floatV;
#define UNPACK(vector, floats) (*(floats) = (vector))
#define PACK(floats) (*(floats))
#else
typedef WIDE(float, VW) floatV;
#define UNPACK(vector, floats) WIDE(vstore, VW)(vector, 0, floats)
#define PACK(floats) WIDE(vload, VW)(0, floats)
#endif

#define EACH(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)
#define INLINE static inline __attribute__((always_inline))

// A is stored transposed, so that a work-item finds its rows side by side.
typedef struct {
  floatV a[BK][(BM + PAD) / VW];
  floatV b[BK][BN / VW];
} Tiles;

// One work-item's share of the next tiles, on its way from global to local memory.
typedef struct {
  floatV a[A_LOADS];
  floatV b[B_LOADS];
} Share;

INLINE void fetch(Share *share, __global const floatV *a, __global const floatV *b) {
  EACH(i, A_LOADS) share->a[i] = a[i * (ITEMS / (BK / VW)) * (K / VW)];
  EACH(i, B_LOADS) share->b[i] = b[i * (ITEMS / (BN / VW)) * (N / VW)];
}

// Where BK does not divide K, the first tiles are cut short, so that no later step needs a test.
INLINE void shorten(Share *share, uint id) {
  EACH(i, A_LOADS) if (id % (BK / VW) * VW >= BK - SPARE) share->a[i] = 0;
  EACH(i, B_LOADS) if (id / (BN / VW) + i * (ITEMS / (BN / VW)) >= BK - SPARE) share->b[i] = 0;
}

INLINE void deposit(__local Tiles *tiles, const Share *share, uint id) {
  EACH(i, A_LOADS) {
    float along_k[VW];
    UNPACK(share->a[i], along_k);
    uint row = id / (BK / VW) + i * (ITEMS / (BK / VW));
    EACH(v, VW) ((__local float *)tiles->a[id % (BK / VW) * VW + v])[row] = along_k[v];
  }
  EACH(i, B_LOADS) tiles->b[id / (BN / VW) + i * (ITEMS / (BN / VW))][id % (BN / VW)] = share->b[i];
}

// What a work-item needs of the tiles for one step along K.
typedef struct {
  float a[TM];
  float b[TN];
} Slice;

// A work-item's vectors lie ROWS and COLUMNS apart, so its neighbours read neighbouring banks.
INLINE void load(Slice *slice, __local const Tiles *tiles, int k, uint y, uint x) {
  EACH(m, TM / VW) UNPACK(tiles->a[k][m * ROWS + y], slice->a + m * VW);
  EACH(n, TN / VW) UNPACK(tiles->b[k][n * COLUMNS + x], slice->b + n * VW);
}

// Going to and fro along the rows lets every product share an operand with the one before it.
INLINE void accumulate(float sums[TM][TN], const Slice *slice) {
  EACH(m, TM) EACH(i, TN) {
    int n = m % 2 ? TN - 1 - i : i;
    sums[m][n] = mad(slice->a[m], slice->b[n], sums[m][n]);
  }
}

__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
void sgemm(__global const floatV *restrict a, __global const floatV *restrict b,
           __global floatV *restrict c) {
  __local Tiles tiles[STAGES];
  uint id = get_local_id(0);
  // A tile that would cross the edge moves back inside, and writes only the part that is its own.
  uint own_top = get_group_id(1) * BM, own_left = get_group_id(0) * (BN / VW);
  uint top = M % BM ? min(own_top, (uint)(M - BM)) : own_top;
  uint left = N % BN ? min(own_left, (uint)(N - BN) / VW) : own_left;
  uint y = id / STRIP % ROWS, x = id / (STRIP * ROWS) * STRIP + id % STRIP;
  a += (top + id / (BK / VW)) * (K / VW) + id % (BK / VW);
  b += id / (BN / VW) * (N / VW) + left + id % (BN / VW);

  float sums[TM][TN];
  EACH(m, TM) EACH(n, TN) sums[m][n] = 0;
  Share share;
  fetch(&share, a, b);
  if (SPARE) shorten(&share, id);
  a -= SPARE / VW;
  b -= SPARE * (N / VW);
  deposit(tiles, &share, id);
  barrier(CLK_LOCAL_MEM_FENCE);

  // Each slice loads a step before it is used, across the barrier too.
  Slice slices[2];
  load(slices, tiles, 0, y, x);
  for (uint step = 1; step <= STEPS; step++) {
    // The last step fetches its own tiles again, which keeps the rest of the loop free of branches.
    if (step < STEPS) {
      a += BK / VW;
      b += BK * (N / VW);
    }
    fetch(&share, a, b);
    EACH(k, BK - 1) {
      load(slices + (k + 1) % 2, tiles + (step - 1) % STAGES, k + 1, y, x);
      accumulate(sums, slices + k % 2);
    }
    if (STAGES == 1) barrier(CLK_LOCAL_MEM_FENCE);
    deposit(tiles + step % STAGES, &share, id);
    barrier(CLK_LOCAL_MEM_FENCE);
    load(slices, tiles + step % STAGES, 0, y, x);
    accumulate(sums, slices + 1);
  }

  EACH(m, TM) EACH(n, TN / VW) {
    uint row = top + (m / VW * ROWS + y) * VW + m % VW;
    uint column = left + n * COLUMNS + x;
    bool own_row = M % BM == 0 || row >= own_top, own_column = N % BN == 0 || column >= own_left;
    if (own_row && own_column)
      c[row * (N / VW) + left + n * COLUMNS + x] = PACK(sums[m] + n * VW);
  }
}

// The definition, which every configuration of sgemm is checked against.
__kernel void plain_sgemm(__global const float *a, __global const float *b, __global float *c) {
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < K; k++) sum += a[row * K + k] * b[k * N + column];
  c[row * N + column] = sum;
}
