// Does what each of its arguments says, in turn, with one kernel that adds a gain to a buffer.
#include "host.h"
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define LENGTH 65536
static const char *SOURCE =
    "kernel void add(global int *x, int stride) {\n"
    "  x[get_global_id(0) * (long)stride] += GAIN;\n"
    "  if (get_global_id(0) == 0) x[0] = get_local_size(0);\n"
    "}\n";
static cl_program program;
static cl_kernel kernel;
static cl_mem x;

static void take(cl_program built) {
  kernel = kernel_of(program = built, "add");
  x = counting(LENGTH, 0, 0);
  ARG(kernel, 0, x), ARG(kernel, 1, (int){1});
}

// As applications do: the binary of an earlier start if it loads, and else the source.
static cl_program cached(void) {
  static unsigned char binary[1 << 22];
  const unsigned char *binaries[] = {binary};
  FILE *file = fopen("cache", "rb");
  size_t size = file ? fread(binary, 1, sizeof binary, file) : 0;
  cl_program built =
      size ? clCreateProgramWithBinary(context, 1, &device, &size, binaries, NULL, NULL) : NULL;
  if (built && !clBuildProgram(built, 1, &device, NULL, NULL, NULL)) return built;
  built = build(SOURCE, "-DGAIN=2");
  OK(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  OK(clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL));
  file = fopen("cache", "wb");
  fwrite(binary, 1, size, file);
  fclose(file);
  return built;
}

static void *in_thread(void *unused) {
  cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
  cl_kernel mine = kernel_of(program, "add");
  cl_mem buffer = counting(LENGTH, 0, 0);
  ARG(mine, 0, buffer), ARG(mine, 1, (int){1});
  for (int i = 0; i < 50; i++)
    OK(clEnqueueNDRangeKernel(own, mine, 1, NULL, &(size_t){16}, &(size_t){16}, 0, NULL, NULL));
  OK(clFinish(own));
  clReleaseKernel(mine), clReleaseMemObject(buffer), clReleaseCommandQueue(own);
  return NULL;
}

static void mistakes(void) {
  launch(kernel, 1000, 64), launch(kernel, 1000, 64);
  clSetKernelArg(kernel, 1, sizeof(long), &(long){1});
  cl_kernel unset = kernel_of(program, "add");
  ARG(unset, 0, x);
  launch(unset, 16, 16);
  clEnqueueReadBuffer(queue, x, CL_TRUE, 4 * LENGTH - 4, 8, &(long){0}, 0, NULL, NULL);
  clCreateKernel(program, "subtract", NULL);
  cl_program broken = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
  clBuildProgram(broken, 1, &device, NULL, NULL, NULL);
  clReleaseProgram(broken);
  for (int i = 0; i < 3; i++) clReleaseProgram(build(SOURCE, "-DGAIN=2"));
}

int main(int argc, char **argv) {
  for (char **step = argv + 1; *step; step++) {
#define IF(name) if (!strcmp(*step, name))
    IF("child") {
      if (!fork()) execl(argv[0], argv[0], "open", "launch", "print", NULL);
      wait(NULL);
    }
    IF("fork") if (fork()) wait(NULL);
    IF("platforms") clGetPlatformIDs(1, &platform, NULL);
    IF("open") open_device(), take(build(SOURCE, "-DGAIN=2"));
    IF("cached") open_device(), take(cached());
    IF("other") take(build(SOURCE, "-DGAIN=50"));
    IF("launch") OK(launch(kernel, 256, 16));
    IF("odd") OK(launch(kernel, 48, 16));
    IF("print") printf("%d %d\n", int_at(x, 0), int_at(x, 1)), fflush(stdout);
    IF("threads") {
      pthread_t threads[3];
      for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, in_thread, NULL);
      for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    }
    IF("mistakes") mistakes();
    IF("seek") clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &(cl_device_id){0}, NULL);
    IF("stray") ARG(kernel, 1, (int){1 << 30});
    IF("cramped") setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, 200000});
    IF("sleep") pause();
    IF("fail") return 7;
    IF("close")
    clReleaseKernel(kernel), clReleaseProgram(program), clReleaseMemObject(x), close_device();
  }
}
