// An ordinary application: it sets its arguments and launches, with no events.
// application PLATFORM DEVICE PASSES COUNT
// Prints the device, and the time for each launch.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MOST 64
#define WINDOW 1000

static const char *SOURCE =
    "kernel void work(global float *out, int passes) {\n"
    "  float x = get_global_id(0);\n"
    "  for (int i = 0; i < passes; i++) x = x * 0.999f + 1.0f;\n"
    "  out[get_global_id(0)] = x;\n"
    "}";

static double launch(cl_command_queue queue, cl_kernel kernel, cl_mem out, cl_int passes,
                     int count) {
  struct timespec began, ended;
  clock_gettime(CLOCK_MONOTONIC, &began);
  for (int i = 1; i <= count; i++) {
    size_t one = 1;
    clSetKernelArg(kernel, 0, sizeof out, &out);
    clSetKernelArg(kernel, 1, sizeof passes, &passes);
    if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL)) exit(1);
    if (i % WINDOW == 0 || i == count) clFinish(queue);
  }
  clock_gettime(CLOCK_MONOTONIC, &ended);
  return ((ended.tv_sec - began.tv_sec) * 1e9 + (ended.tv_nsec - began.tv_nsec)) / count;
}

int main(int argc, const char **argv) {
  if (argc != 5) return 2;
  cl_platform_id platforms[MOST];
  cl_device_id devices[MOST];
  clGetPlatformIDs(MOST, platforms, NULL);
  clGetDeviceIDs(platforms[atoi(argv[1])], CL_DEVICE_TYPE_ALL, MOST, devices, NULL);
  cl_device_id device = devices[atoi(argv[2])];
  char name[256];
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "work", NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(float), NULL, NULL);

  launch(queue, kernel, out, 0, WINDOW);
  printf("%s\n%f\n", name, launch(queue, kernel, out, atoi(argv[3]), atoi(argv[4])));
  return 0;
}
