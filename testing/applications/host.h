// What the small applications that Capture is tested with have in common.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

#define REQUIRE(holds) \
  ((holds) ? 0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(99), 0))
#define OK(call) REQUIRE((call) == CL_SUCCESS)
#define ARG(kernel, index, value) OK(clSetKernelArg(kernel, index, sizeof(value), &(value)))

static void open_device(void) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  REQUIRE(context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL));
  REQUIRE(queue = clCreateCommandQueue(context, device, 0, NULL));
}

static void close_device(void) {
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
}

static cl_program build(const char *source, const char *options) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  OK(clBuildProgram(program, 1, &device, options, NULL, NULL));
  return program;
}

static cl_kernel kernel_of(cl_program program, const char *name) {
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  REQUIRE(kernel);
  return kernel;
}

// Of the ints `first`, `first` + 1 and so on.
static cl_mem counting(size_t length, int first, cl_mem_flags flags) {
  int *values = malloc(length * sizeof(int));
  for (size_t i = 0; i < length; i++) values[i] = first + i;
  cl_mem buffer =
      clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, length * sizeof(int), values, NULL);
  REQUIRE(buffer);
  free(values);
  return buffer;
}

// With a `local` of 0 the driver chooses.
static cl_int launch(cl_kernel kernel, size_t global, size_t local) {
  return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local ? &local : NULL, 0, NULL,
                                NULL);
}

static int int_at(cl_mem buffer, size_t index) {
  int value;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0,
                         NULL, NULL));
  return value;
}
