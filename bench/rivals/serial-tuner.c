// The tuner that anyone would write: it builds each candidate in turn and times it 7 times.
// serial-tuner PLATFORM DEVICE MxNxK SOURCE [OPTIONS GLOBAL_X GLOBAL_Y LOCAL_X]...
// It prints each candidate's least time, then the seconds that the loop took.
#include "matrices.h"

#define RUNS 7

int main(int argc, char **argv) {
  if (argc < 5 || (argc - 5) % 4) return 2;
  Matrices m = open_matrices(argv, CL_QUEUE_PROFILING_ENABLE);
  const char *source = argv[4];
  double began = now();
  for (char **candidate = argv + 5; *candidate; candidate += 4) {
    size_t global[] = {atol(candidate[1]), atol(candidate[2])}, local[] = {atol(candidate[3]), 1};
    cl_kernel kernel = build_sgemm(&m, source, candidate[0]);

    cl_ulong least = -1, start, end;
    for (int run = 0; run < RUNS; run++) {
      cl_event event;
      CALL(clEnqueueNDRangeKernel, m.queue, kernel, 2, NULL, global, local, 0, NULL, &event);
      CALL(clWaitForEvents, 1, &event);
      CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
      CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
      CALL(clReleaseEvent, event);
      if (end - start < least) least = end - start;
    }
    printf("%llu\n", (unsigned long long)least);
    CALL(clReleaseKernel, kernel);
  }
  printf("%f\n", now() - began);
  return 0;
}
