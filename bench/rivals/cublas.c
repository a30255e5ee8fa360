// cublas PLATFORM DEVICE MxNxK: the seconds that cuBLAS's SGEMM takes. PLATFORM is not used.
#include "products.h"
#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#define CALL(function, ...) check(function(__VA_ARGS__), #function)

static cublasHandle_t handle;
static float *buffers[3];
static Product p;

static void check(int status, const char *call) {
  if (status == 0) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(1);
}

// cuBLAS is column-major, where B A is the row-major A B.
static void enqueue(void) {
  const float one = 1, zero = 0;
  CALL(cublasSgemm, handle, CUBLAS_OP_N, CUBLAS_OP_N, p.n, p.m, p.k, &one, buffers[1], p.n,
       buffers[0], p.k, &zero, buffers[2], p.n);
}

static void finish(void) { CALL(cudaDeviceSynchronize); }

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  struct cudaDeviceProp properties;
  CALL(cudaSetDevice, atoi(argv[2]));
  CALL(cudaGetDeviceProperties, &properties, atoi(argv[2]));
  puts(properties.name);

  p = make_product(argv[3]);
  for (int i = 0; i < 3; i++) {
    CALL(cudaMalloc, (void **)&buffers[i], p.bytes[i]);
    CALL(cudaMemcpy, buffers[i], p.host[i], p.bytes[i], cudaMemcpyHostToDevice);
  }
  CALL(cublasCreate, &handle);
  // True fp32: this mode does not round to TF32 for the tensor cores.
  CALL(cublasSetMathMode, handle, CUBLAS_DEFAULT_MATH);
  int version;
  CALL(cublasGetVersion, handle, &version);
  fprintf(stderr, "cuBLAS %d\n", version);

  time_products(enqueue, finish);
  CALL(cudaMemcpy, p.host[2], buffers[2], p.bytes[2], cudaMemcpyDeviceToHost);
  return check_product(&p);
}
