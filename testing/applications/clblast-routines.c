// CLBlast's AXPY, DOT and GEMM, each twice, as it then uses the binaries that it keeps.
#include "host.h"
#include <clblast_c.h>

#define N 48

static cl_mem matrix(float step) {
  static float values[N * N];
  for (int i = 0; i < N * N; i++) values[i] = i % 7 * step;
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
}

int main(void) {
  for (int round = 0; round < 2; round++) {
    open_device();
    cl_mem a = matrix(1), b = matrix(0.5f), c = matrix(0);
    OK(CLBlastSaxpy(N * N, 2, a, 0, 1, b, 0, 1, &queue, NULL));
    OK(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, N, N, N, 1, a, 0,
                    N, b, 0, N, 0, c, 0, N, &queue, NULL));
    OK(CLBlastSdot(N * N, a, 0, b, 0, 1, c, 0, 1, &queue, NULL));
    float dot;
    OK(clEnqueueReadBuffer(queue, a, CL_TRUE, 0, sizeof dot, &dot, 0, NULL, NULL));
    printf("%.0f\n", dot);
  }
}
