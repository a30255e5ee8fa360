// What the SGEMM rivals share: a device, and square matrices A, B and C on it.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MOST 64
#define CALL(function, ...) check(function(__VA_ARGS__), #function)

static void check(cl_int status, const char *call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

typedef struct {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  size_t size;
  float *host[3];
  cl_mem buffers[3];
} Matrices;

// Takes PLATFORM DEVICE SIZE from the command line, and prints the device's name.
static Matrices open_matrices(char **argv) {
  Matrices m = {.size = atol(argv[3])};
  cl_platform_id platforms[MOST];
  cl_device_id devices[MOST];
  char name[256];
  cl_int status;
  CALL(clGetPlatformIDs, MOST, platforms, NULL);
  CALL(clGetDeviceIDs, platforms[atoi(argv[1])], CL_DEVICE_TYPE_ALL, MOST, devices, NULL);
  m.device = devices[atoi(argv[2])];
  CALL(clGetDeviceInfo, m.device, CL_DEVICE_NAME, sizeof name, name, NULL);
  puts(name);

  m.context = clCreateContext(NULL, 1, &m.device, NULL, NULL, &status);
  check(status, "clCreateContext");
  m.queue = clCreateCommandQueue(m.context, m.device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "clCreateCommandQueue");
  size_t count = m.size * m.size, bytes = count * sizeof(float);
  for (int i = 0; i < 3; i++) {
    m.host[i] = calloc(bytes, 1);
    for (size_t j = 0; i < 2 && j < count; j++) m.host[i][j] = (float)rand() / RAND_MAX;
    m.buffers[i] = clCreateBuffer(m.context, CL_MEM_COPY_HOST_PTR, bytes, m.host[i], &status);
    check(status, "clCreateBuffer");
  }
  return m;
}
