// clblast PLATFORM DEVICE SIZE: the seconds that CLBlast's SGEMM takes, a line for each round.
#include "matrices.h"
#include <clblast_c.h>
#include <math.h>

#define ROUNDS 9
// One product is several kernels, so the host times it. A batch hides the cost of enqueuing.
#define BATCH 5

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  Matrices m = open_matrices(argv);
  size_t n = m.size;
  // Round -1 compiles and warms up.
  for (int round = -1; round < ROUNDS; round++) {
    double began = now();
    for (int i = 0; i < BATCH; i++)
      CALL(CLBlastSgemm, CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, n, 1,
           m.buffers[0], 0, n, m.buffers[1], 0, n, 0, m.buffers[2], 0, n, &m.queue, NULL);
    CALL(clFinish, m.queue);
    if (round >= 0) printf("%.9f\n", (now() - began) / BATCH);
  }

  size_t bytes = n * n * sizeof(float);
  CALL(clEnqueueReadBuffer, m.queue, m.buffers[2], CL_TRUE, 0, bytes, m.host[2], 0, NULL, NULL);
  for (size_t row = 0; row < n; row++) {
    size_t column = rand() % n;
    double sum = 0;
    for (size_t k = 0; k < n; k++) sum += (double)m.host[0][row * n + k] * m.host[1][k * n + column];
    if (fabs(m.host[2][row * n + column] - sum) <= 1e-4 * sum) continue;
    fprintf(stderr, "CLBlast's product is wrong at (%zu, %zu).\n", row, column);
    return 1;
  }
  return 0;
}
