// clblast PLATFORM DEVICE MxNxK: the seconds that CLBlast's SGEMM takes as installed, untuned.
#include "matrices.h"
#include <clblast_c.h>

static Matrices m;

static void enqueue(void) {
  size_t n = m.p.n, k = m.p.k;
  CALL(CLBlastSgemm, CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, m.p.m, n, k, 1,
       m.buffers[0], 0, k, m.buffers[1], 0, n, 0, m.buffers[2], 0, n, &m.queue, NULL);
}

static void finish(void) { CALL(clFinish, m.queue); }

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  m = open_matrices(argv, 0);
  time_products(enqueue, finish);
  return read_and_check(&m);
}
