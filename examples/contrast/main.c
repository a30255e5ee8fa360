// An ordinary OpenCL application, for the tutorial to capture. It draws frames of moving tiles, and
// prints their mean contrast. Build and run it in this folder:
//
//   cc main.c -lOpenCL -o contrast && ./contrast
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 512, TILE = 32, FRAMES = 20 };

static float picture[SIZE * SIZE], contrast[SIZE * SIZE];

static void check(cl_int status, const char *what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "Could not %s: OpenCL error %d\n", what, status);
  exit(1);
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
    cl_device_type type = 0;
    cl_ulong memory = 0;
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    if (type & CL_DEVICE_TYPE_GPU) return device;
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

static void draw(int frame) {
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      picture[y * SIZE + x] = ((x + frame) / TILE * 3 + y / TILE * 7) % 10 / 10.0f;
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

  const cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof picture, NULL, &status);
  check(status, "make the input");
  const cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof contrast, NULL, &status);
  check(status, "make the output");
  const cl_int size = SIZE;
  check(clSetKernelArg(kernel, 0, sizeof in, &in), "set the input");
  check(clSetKernelArg(kernel, 1, sizeof out, &out), "set the output");
  check(clSetKernelArg(kernel, 2, sizeof size, &size), "set the size");

  const size_t global[] = {SIZE, SIZE}, local[] = {32, 1};
  double total = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    draw(frame);
    check(clEnqueueWriteBuffer(queue, in, CL_FALSE, 0, sizeof picture, picture, 0, NULL, NULL),
          "write the picture");
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL), "launch");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof contrast, contrast, 0, NULL, NULL),
          "read the contrast");
    for (int i = 0; i < SIZE * SIZE; i++) total += contrast[i];
  }
  printf("Mean contrast of %d frames: %.4f\n", FRAMES, total / FRAMES / (SIZE * SIZE));

  clReleaseMemObject(out);
  clReleaseMemObject(in);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
