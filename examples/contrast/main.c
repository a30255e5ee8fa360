// Contrast, to capture: an ordinary C application, whose kernel has a mistake and is slow.
// It draws frames of moving tiles, and prints their mean contrast. The tutorial is about it.
// With a C compiler and OpenCL's headers, build and run it in this folder:
//
//   cc main.c -lOpenCL -o contrast && ./contrast
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

// A GPU needs a larger picture before its times mean anything.
enum { CPU_SIZE = 512, GPU_SIZE = 2048, TILE = 32, FRAMES = 20 };

static float picture[GPU_SIZE * GPU_SIZE], contrast[GPU_SIZE * GPU_SIZE];

static void check(cl_int status, const char *what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "Could not %s: OpenCL error %d\n", what, status);
  exit(1);
}

// A simulator claims to be a CPU as well.
static int is_gpu(cl_device_id device) {
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
  return (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
}

// The first GPU, or else the device with the most memory.
static cl_device_id choose_device(void) {
  cl_platform_id platforms[16];
  cl_uint count;
  check(clGetPlatformIDs(16, platforms, &count), "list the platforms");
  cl_device_id best = NULL;
  cl_ulong most = 0;
  for (cl_uint i = 0; i < count && i < 16; i++) {
    cl_device_id device;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) continue;
    cl_ulong memory = 0;
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    if (is_gpu(device)) return device;
    if (memory > most) {
      best = device;
      most = memory;
    }
  }
  check(best ? CL_SUCCESS : CL_DEVICE_NOT_FOUND, "find a device");
  return best;
}

static const char *read_source(const char *path) {
  static char text[1 << 16];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  text[fread(text, 1, sizeof text - 1, file)] = 0;
  fclose(file);
  return text;
}

static void draw(int size, int frame) {
  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      picture[y * size + x] = ((x + frame) / TILE * 3 + y / TILE * 7) % 10 / 10.0f;
}

int main(void) {
  cl_int status;
  const cl_device_id device = choose_device();
  const cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "make a context");
  const cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "make a queue");

  const char *source = read_source("contrast.cl");
  const cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "make a program");
  check(clBuildProgram(program, 1, &device, "-DRADIUS=1", NULL, NULL), "build contrast.cl");
  const cl_kernel kernel = clCreateKernel(program, "contrast", &status);
  check(status, "make the kernel");

  const cl_int size = is_gpu(device) ? GPU_SIZE : CPU_SIZE;
  const size_t bytes = sizeof(float) * size * size;
  const cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, &status);
  check(status, "make the input");
  const cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
  check(status, "make the output");
  check(clSetKernelArg(kernel, 0, sizeof in, &in), "set the input");
  check(clSetKernelArg(kernel, 1, sizeof out, &out), "set the output");
  check(clSetKernelArg(kernel, 2, sizeof size, &size), "set the size");

  const size_t global[] = {size, size}, local[] = {32, 1};
  double total = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    draw(size, frame);
    check(clEnqueueWriteBuffer(queue, in, CL_FALSE, 0, bytes, picture, 0, NULL, NULL),
          "write the picture");
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL), "launch");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, contrast, 0, NULL, NULL),
          "read the contrast");
    for (int i = 0; i < size * size; i++) total += contrast[i];
  }
  printf("Mean contrast of %d frames: %.4f\n", FRAMES, total / FRAMES / (size * size));

  clReleaseMemObject(out);
  clReleaseMemObject(in);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
