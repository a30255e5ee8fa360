// The product of the check suite, in CUDA, for Compute Sanitizer. Prints the kernel's milliseconds.
#include <cstdio>

__global__ void product(const float *a, const float *b, float *c, int n) {
  __shared__ float left[16][16], right[16][16];
  int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

int main() {
  const int n = 1024;
  float *all, ms;
  cudaEvent_t start, end;
  cudaMalloc(&all, 3 * n * n * sizeof(float));
  cudaMemset(all, 0, 3 * n * n * sizeof(float));
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  // One block first, so that loading and patching the code is not timed.
  product<<<1, dim3(16, 16)>>>(all, all + n * n, all + 2 * n * n, 16);
  cudaDeviceSynchronize();
  cudaEventRecord(start);
  product<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(all, all + n * n, all + 2 * n * n, n);
  cudaEventRecord(end);
  if (cudaEventSynchronize(end) || cudaEventElapsedTime(&ms, start, end)) return 1;
  printf("kernel ms %f\n", ms);
}
