// cublas PLATFORM DEVICE SIZE: the seconds that cuBLAS's SGEMM takes. PLATFORM is not used.
#include "products.h"
#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#define CALL(function, ...) check(function(__VA_ARGS__), #function)

static cublasHandle_t handle;
static float *buffers[3];
static int n;

static void check(int status, const char *call) {
  if (status == 0) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(1);
}

// cuBLAS is column-major, where B A is the row-major A B.
static void enqueue(void) {
  const float one = 1, zero = 0;
  CALL(cublasSgemm, handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, buffers[1], n, buffers[0], n,
       &zero, buffers[2], n);
}

static void finish(void) { CALL(cudaDeviceSynchronize); }

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  struct cudaDeviceProp properties;
  CALL(cudaSetDevice, atoi(argv[2]));
  CALL(cudaGetDeviceProperties, &properties, atoi(argv[2]));
  puts(properties.name);

  n = atoi(argv[3]);
  size_t bytes = (size_t)n * n * sizeof(float);
  float *host[3];
  make_matrices(host, n);
  for (int i = 0; i < 3; i++) {
    CALL(cudaMalloc, (void **)&buffers[i], bytes);
    CALL(cudaMemcpy, buffers[i], host[i], bytes, cudaMemcpyHostToDevice);
  }
  CALL(cublasCreate, &handle);
  // True fp32: this mode does not round to TF32 for the tensor cores.
  CALL(cublasSetMathMode, handle, CUBLAS_DEFAULT_MATH);
  int version;
  CALL(cublasGetVersion, handle, &version);
  fprintf(stderr, "cuBLAS %d\n", version);

  time_products(enqueue, finish);
  CALL(cudaMemcpy, host[2], buffers[2], bytes, cudaMemcpyDeviceToHost);
  return check_product(host, n);
}
