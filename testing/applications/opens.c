// Links to no loader, and opens the one that its argument names.
#include "host.h"
#include <dlfcn.h>

static void *loader;
#define CALL(name, ...) ((__typeof__(&name))dlsym(loader, #name))(__VA_ARGS__)

int main(int argc, char **argv) {
  // A lookup that depends on who asks must not be answered for another library.
  REQUIRE(dlsym(RTLD_NEXT, "dlsym") == dlsym(RTLD_DEFAULT, "dlsym"));
  REQUIRE(loader = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL));
  OK(CALL(clGetPlatformIDs, 1, &platform, NULL));
  OK(CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = CALL(clCreateContext, NULL, 1, &device, NULL, NULL, NULL);
  queue = CALL(clCreateCommandQueue, context, device, 0, NULL);
  const char *source = "kernel void mark(global int *x) { x[get_global_id(0)] = 7; }";
  cl_program program = CALL(clCreateProgramWithSource, context, 1, &source, NULL, NULL);
  OK(CALL(clBuildProgram, program, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel;
  OK(CALL(clCreateKernelsInProgram, program, 1, &kernel, NULL));
  int values[4] = {0};
  cl_mem x = CALL(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
  OK(CALL(clSetKernelArg, kernel, 0, sizeof x, &x));
  OK(CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &(size_t){4}, NULL, 0, NULL, NULL));
  OK(CALL(clEnqueueReadBuffer, queue, x, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
  REQUIRE(values[3] == 7);
  dlclose(loader);
}
