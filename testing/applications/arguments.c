// One launch for each kind of argument, and each way of ordering launches. It checks its results.
#include "host.h"
#include <sys/stat.h>
#include <unistd.h>

static const char *SOURCE =
    "#include \"deep/options.h\"\n"
    "kernel void values(global float *out, Options options, float4 v, long big, local int *spare, global int *none) {\n"
    "  spare[get_local_id(0)] = options.tag;\n"
    "  out[get_global_id(0) - get_global_offset(0)] = options.where.z * v.w * GAIN + spare[get_local_id(0)] + big % 10 + !none;\n"
    "}\n"
    "kernel void picture(read_only image2d_t in, sampler_t how, write_only image2d_t out) {\n"
    "  int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "  write_imagef(out, at, read_imagef(in, how, at + 1));\n"
    "}\n"
    "#define ADD(name) kernel void name(global const int *a, global int *b) { b[get_global_id(0)] += a[get_global_id(0)]; }\n"
    "ADD(hidden) ADD(gated) ADD(cloned)\n"
    "kernel void racing(global int *next, global int *order) { order[atomic_inc(next)] = get_global_id(0); }\n";

typedef struct {
  cl_int tag;
  cl_float3 where;
} Options;

static void write_text(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  fputs(text, file);
  fclose(file);
}

// The headers are there only during the build, and under a relative path.
static cl_program build_with_headers(void) {
  mkdir("made", 0777), mkdir("made/in", 0777), mkdir("made/in/deep", 0777);
  write_text("made/in/deep/options.h",
             "#include \"../../gain.h\"\ntypedef struct { int tag; float3 where; } Options;\n");
  write_text("made/gain.h", "#define GAIN (2 * FACTOR)\n");
  OK(chdir("made"));
  cl_program program = build(SOURCE, "-I in -D FACTOR=3 -cl-mad-enable");
  remove("in/deep/options.h"), remove("gain.h");
  OK(chdir(".."));
  return program;
}

static void values(cl_program program) {
  static float host[64] __attribute__((aligned(4096)));
  cl_mem out = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, NULL);
  cl_kernel kernel = kernel_of(program, "values");
  Options options = {7, {{1, 2, 0.5f}}};
  cl_float4 v = {{0.1f, -0.0f, 1 / 0.0f, 4}};
  cl_long big = 9007199254740993;
  ARG(kernel, 0, out), ARG(kernel, 1, options), ARG(kernel, 2, v), ARG(kernel, 3, big);
  OK(clSetKernelArg(kernel, 4, 8 * sizeof(int), NULL));
  OK(clSetKernelArg(kernel, 5, sizeof(cl_mem), NULL));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, &(size_t){5}, &(size_t){64}, &(size_t){8}, 0, NULL,
                            NULL));
  float *mapped =
      clEnqueueMapBuffer(queue, out, CL_TRUE, CL_MAP_READ, 0, sizeof host, 0, NULL, NULL, NULL);
  REQUIRE(mapped[63] == 23);
  OK(clEnqueueUnmapMemObject(queue, out, mapped, 0, NULL, NULL));
  clReleaseKernel(kernel), clReleaseMemObject(out);
}

static void picture(cl_program program) {
  static unsigned char pixels[6][16][4];
  for (size_t i = 0; i < sizeof pixels; i++) ((unsigned char *)pixels)[i] = i;
  cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  cl_image_desc pitched = {CL_MEM_OBJECT_IMAGE2D, 10, 6, .image_row_pitch = sizeof *pixels};
  cl_mem in = clCreateImage(context, CL_MEM_USE_HOST_PTR, &format, &pitched, pixels, NULL);
  cl_mem out = clCreateImage(context, 0, &format, &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 10, 6},
                             NULL, NULL);
  cl_sampler how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
  cl_kernel kernel = kernel_of(program, "picture");
  ARG(kernel, 0, in), ARG(kernel, 1, how), ARG(kernel, 2, out);
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){10, 6}, NULL, 0, NULL, NULL));
  OK(clFinish(queue));
  clReleaseKernel(kernel), clReleaseSampler(how), clReleaseMemObject(in), clReleaseMemObject(out);
}

static void CL_CALLBACK open_gate(cl_event event, cl_int ended, void *gate) {
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
}

// The launch waits for an event that is completed only afterwards, and its output is then
// overwritten.
static void gated(cl_program program) {
  cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                      0};
  cl_command_queue loose = clCreateCommandQueueWithProperties(context, device, properties, NULL);
  cl_mem a = counting(64, 0, 0), b = counting(64, 0, 0);
  cl_kernel kernel = kernel_of(program, "gated");
  ARG(kernel, 0, a), ARG(kernel, 1, b);
  cl_event gate = clCreateUserEvent(context, NULL), filled, ran, wiped, marked;
  OK(clEnqueueFillBuffer(loose, a, &(int){1000}, 4, 0, 256, 1, &gate, &filled));
  OK(clEnqueueNDRangeKernel(loose, kernel, 1, NULL, &(size_t){64}, NULL, 1, &filled, &ran));
  OK(clEnqueueFillBuffer(loose, b, &(int){-1}, 4, 0, 256, 1, &ran, &wiped));
  OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marked));
  OK(clSetEventCallback(marked, CL_COMPLETE, open_gate, gate));
  OK(clFlush(queue));
  OK(clWaitForEvents(1, &wiped));
  REQUIRE(int_at(b, 9) == -1);

  cl_command_queue_properties flags;
  OK(clGetCommandQueueInfo(loose, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL));
  REQUIRE(flags == CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event all[] = {gate, filled, ran, wiped, marked};
  for (int i = 0; i < 5; i++) clReleaseEvent(all[i]);
  clReleaseKernel(kernel), clReleaseMemObject(a), clReleaseMemObject(b),
      clReleaseCommandQueue(loose);
}

static void pair(cl_kernel kernel, cl_mem a, cl_mem b, int clones) {
  ARG(kernel, 0, a), ARG(kernel, 1, b);
  cl_kernel clone = clones ? clCloneKernel(kernel, NULL) : kernel;
  if (clones) clReleaseKernel(kernel);
  for (int i = 0; i < 3; i++) OK(launch(clone, 64, 64));
  OK(clFinish(queue));
  clReleaseKernel(clone), clReleaseMemObject(a), clReleaseMemObject(b);
}

int main(void) {
  open_device();
  cl_program program = build_with_headers();
  values(program);
  picture(program);
  gated(program);
  pair(kernel_of(program, "hidden"), counting(64, 0, CL_MEM_HOST_NO_ACCESS), counting(64, 5, 0), 0);
  pair(kernel_of(program, "cloned"), counting(64, 0, 0), counting(64, 5, 0), 1);
  pair(kernel_of(program, "racing"), counting(1, 0, 0), counting(3 * 64, 0, 0), 0);
  clReleaseProgram(program);
  close_device();
  char word[16] = "";
  REQUIRE(scanf("%15s", word) == 1);
  printf("read %s\n", word);
}
