// What the OpenCL rivals share: a device, and the matrices A, B and C on it.
#define CL_TARGET_OPENCL_VERSION 120
#include "products.h"
#include <CL/cl.h>

#define MOST 64
#define CALL(function, ...) check(function(__VA_ARGS__), #function)

static void check(cl_int status, const char *call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(1);
}

typedef struct {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  Product p;
  cl_mem buffers[3];
} Matrices;

// Takes PLATFORM DEVICE MxNxK from the command line, and prints the device's name.
static Matrices open_matrices(char **argv, cl_command_queue_properties properties) {
  Matrices m = {.p = make_product(argv[3])};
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
  m.queue = clCreateCommandQueue(m.context, m.device, properties, &status);
  check(status, "clCreateCommandQueue");
  for (int i = 0; i < 3; i++) {
    m.buffers[i] = clCreateBuffer(m.context, CL_MEM_COPY_HOST_PTR, m.p.bytes[i], m.p.host[i], &status);
    check(status, "clCreateBuffer");
  }
  return m;
}

static cl_kernel build_sgemm(const Matrices *m, const char *source, const char *options) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(m->context, 1, &source, NULL, &status);
  check(status, "clCreateProgramWithSource");
  CALL(clBuildProgram, program, 1, &m->device, options, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "sgemm", &status);
  check(status, "clCreateKernel");
  CALL(clReleaseProgram, program);
  for (int i = 0; i < 3; i++) CALL(clSetKernelArg, kernel, i, sizeof(cl_mem), &m->buffers[i]);
  return kernel;
}

// Gives the exit status.
static int read_and_check(const Matrices *m) {
  size_t bytes = m->p.bytes[2];
  CALL(clEnqueueReadBuffer, m->queue, m->buffers[2], CL_TRUE, 0, bytes, m->p.host[2], 0, NULL, NULL);
  return check_product(&m->p);
}
