// What a plain C program pays for a profiled launch, and how long it finds the kernel to run.
// launches PLATFORM DEVICE SOURCE GLOBAL LOCAL PASSES COUNT WINDOW
// It enqueues WINDOW launches, waits, reads their timestamps, and repeats until COUNT are done.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MOST 64

static void check(cl_int status, const char *call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(1);
}
#define CALL(function, ...) check(function(__VA_ARGS__), #function)

static double now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static int ascending(const void *a, const void *b) {
  cl_ulong x = *(const cl_ulong *)a, y = *(const cl_ulong *)b;
  return (x > y) - (x < y);
}

int main(int argc, const char **argv) {
  if (argc != 9) return 2;
  size_t global = atol(argv[4]), local = atol(argv[5]);
  cl_int passes = atoi(argv[6]), status;
  int count = atoi(argv[7]), window = atoi(argv[8]);

  cl_platform_id platforms[MOST];
  cl_device_id devices[MOST];
  CALL(clGetPlatformIDs, MOST, platforms, NULL);
  CALL(clGetDeviceIDs, platforms[atoi(argv[1])], CL_DEVICE_TYPE_ALL, MOST, devices, NULL);
  cl_device_id device = devices[atoi(argv[2])];
  char name[256];
  CALL(clGetDeviceInfo, device, CL_DEVICE_NAME, sizeof name, name, NULL);

  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "clCreateCommandQueue");
  cl_program program = clCreateProgramWithSource(context, 1, &argv[3], NULL, &status);
  check(status, "clCreateProgramWithSource");
  CALL(clBuildProgram, program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "work", &status);
  check(status, "clCreateKernel");
  cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, global * sizeof(float), NULL, &status);
  check(status, "clCreateBuffer");
  CALL(clSetKernelArg, kernel, 0, sizeof out, &out);
  CALL(clSetKernelArg, kernel, 1, sizeof passes, &passes);

  cl_event *events = malloc(window * sizeof *events);
  cl_ulong *ran = malloc(count * sizeof *ran);
  double elapsed = 0;
  // The first round warms up.
  for (int round = 0; round < 2; round++) {
    double began = now_ns();
    for (int done = 0; done < count; done += window) {
      int batch = count - done < window ? count - done : window;
      for (int i = 0; i < batch; i++)
        CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &global, &local, 0, NULL, &events[i]);
      CALL(clFinish, queue);
      for (int i = 0; i < batch; i++) {
        cl_ulong times[4];
        for (int t = 0; t < 4; t++)
          CALL(clGetEventProfilingInfo, events[i], CL_PROFILING_COMMAND_QUEUED + t, 8, &times[t], NULL);
        CALL(clReleaseEvent, events[i]);
        ran[done + i] = times[3] - times[2];
      }
    }
    elapsed = now_ns() - began;
  }

  qsort(ran, count, sizeof *ran, ascending);
  printf("%s\n%f\n%llu\n", name, elapsed / count, (unsigned long long)ran[count / 2]);
  return 0;
}
