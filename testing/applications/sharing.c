// Launches whose memory is shared, of a program that is compiled in two parts and linked.
#include "host.h"

static const char *SOURCES[] = {
    "#include \"given/sum.h\"\n"
    "#define ADD(name) kernel void name(global const int *a, global int *b) { b[get_global_id(0)] = sum(a[get_global_id(0)], b[get_global_id(0)]); }\n"
    "ADD(same) ADD(inside) ADD(apart) ADD(shared) ADD(chasing)\n",
    "int sum(int a, int b) { return WEIGHT * a + b; }\n",
    "int sum(int a, int b);\n",
};

static cl_program linked(void) {
  cl_program parts[3];
  for (int i = 0; i < 3; i++)
    parts[i] = clCreateProgramWithSource(context, 1, &SOURCES[i], NULL, NULL);
  OK(clCompileProgram(parts[0], 0, NULL, "", 1, &parts[2], (const char *[]){"given/sum.h"}, NULL,
                      NULL));
  OK(clCompileProgram(parts[1], 0, NULL, "-DWEIGHT=3", 0, NULL, NULL, NULL, NULL));
  return clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, NULL);
}

static cl_mem part(cl_mem whole, size_t first, size_t length) {
  cl_buffer_region region = {4 * first, 4 * length};
  return clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

static void run(cl_program program, const char *name, cl_mem a, cl_mem b) {
  cl_kernel kernel = kernel_of(program, name);
  ARG(kernel, 0, a), ARG(kernel, 1, b);
  OK(launch(kernel, 64, 64));
  printf("%d ", int_at(b, 1));
}

static void run_on_svm(cl_program program, const char *name, int points) {
  int *memory = clSVMAlloc(context, CL_MEM_READ_WRITE, 1024, 0);
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, memory, 1024, 0, NULL, NULL));
  for (int i = 0; i < 256; i++) memory[i] = i;
  if (points) *(int **)&memory[200] = memory;
  OK(clEnqueueSVMUnmap(queue, memory, 0, NULL, NULL));
  cl_kernel kernel = kernel_of(program, name);
  OK(clSetKernelArgSVMPointer(kernel, 0, memory + 3));
  OK(clSetKernelArgSVMPointer(kernel, 1, memory + 101));
  OK(launch(kernel, 64, 64));
  OK(clFinish(queue));
  clSVMFree(context, memory);
}

int main(void) {
  open_device();
  cl_program program = linked();
  cl_mem whole = counting(1024, 0, 0);
  run(program, "same", whole, whole);
  run(program, "inside", whole, part(whole, 256, 64));
  run(program, "apart", part(whole, 512, 64), part(whole, 768, 64));
  run_on_svm(program, "shared", 0);
  run_on_svm(program, "chasing", 1);
}
