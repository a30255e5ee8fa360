// The seconds that one configuration of the SGEMM example takes, timed as the libraries are.
// winner PLATFORM DEVICE MxNxK SOURCE OPTIONS GLOBAL_X GLOBAL_Y LOCAL_X
#include "matrices.h"

static Matrices m;
static cl_kernel kernel;
static size_t global[2], local[] = {0, 1};

static void enqueue(void) {
  CALL(clEnqueueNDRangeKernel, m.queue, kernel, 2, NULL, global, local, 0, NULL, NULL);
}

static void finish(void) { CALL(clFinish, m.queue); }

int main(int argc, char **argv) {
  if (argc != 9) return 2;
  m = open_matrices(argv, 0);
  kernel = build_sgemm(&m, argv[4], argv[5]);
  global[0] = atol(argv[6]), global[1] = atol(argv[7]), local[0] = atol(argv[8]);
  time_products(enqueue, finish);
  return read_and_check(&m);
}
