// An OpenCL driver that misbehaves as -DKIND= says. CRASH, HANG and EMPTY have no device. The
// others are the PoCL that -DPOCL= names, telling the lies that other drivers are known to tell:
//
//   APPLE  Counts time in ticks of 125/3 ns. Gives -48 for a kernel whose name starts "refused".
//   AMD    A GPU that reports work-groups of 256, and allows what reqd_work_group_size asks for.
//          After a kernel slow_N, the next wait takes two seconds, and all fail with -N.
//          A kernel "nap" takes a tenth of a second, and none of the host's processor.
//   GAPS   Gives zeros for the times of reads and of kernels named "untimed", an error for those
//          of markers, and no queued or submit time for a fill. Every third launch of a kernel
//          "flaky" has no end. A kernel "aborted" fails, which only its event's status tells.
//   SPIRV  Takes OpenCL C behind the magic number for SPIR-V, and has no argument info for it.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CRASH, HANG, EMPTY, APPLE, AMD, GAPS, SPIRV };
static const char *NAMES[] = {"", "", "Empty", "Fake apple", "Fake amd", "Fake gaps", "Fake spirv"};
static const char *SOURCE_NAMES[] = {
    [APPLE] = "<program source>",
    [AMD] = "C:\\Users\\A User\\AppData\\Local\\Temp\\comgr-1f1ef4\\input\\CompileCLSource",
    [GAPS] = "a-name-that-no-list-has",
};
enum { USUAL_GROUP = 256, LARGEST_GROUP = 1024, WATCHDOG_SECONDS = 2, NAP_US = 100000 };

static cl_icd_dispatch real;

static cl_int answer(const void *bytes, size_t length, size_t room, void *value, size_t *size) {
  if (size) *size = length;
  if (value && room < length) return CL_INVALID_VALUE;
  if (value) memcpy(value, bytes, length);
  return CL_SUCCESS;
}
#define ANSWER(data) answer(&data, sizeof data, room, value, size)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, value, size)

// Platforms and devices

static cl_int platform_info(cl_platform_id id, cl_uint param, size_t room, void *value,
                            size_t *size) {
  if (param == CL_PLATFORM_NAME) return ANSWER_TEXT(NAMES[KIND]);
  if (KIND != EMPTY) return real.clGetPlatformInfo(id, param, room, value, size);
  if (param == CL_PLATFORM_PROFILE) return ANSWER_TEXT("FULL_PROFILE");
  if (param == CL_PLATFORM_VERSION) return ANSWER_TEXT("OpenCL 1.2 fake");
  if (param == CL_PLATFORM_EXTENSIONS) return ANSWER_TEXT("cl_khr_icd");
  if (param == CL_PLATFORM_VENDOR || param == CL_PLATFORM_ICD_SUFFIX_KHR) return ANSWER_TEXT("Fake");
  return CL_INVALID_VALUE;
}

static cl_int no_devices(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids,
                         cl_uint *count) {
  if (count) *count = 0;
  return CL_DEVICE_NOT_FOUND;
}

static cl_int device_info(cl_device_id id, cl_uint param, size_t room, void *value, size_t *size) {
  size_t group = USUAL_GROUP, sides[] = {LARGEST_GROUP, LARGEST_GROUP, LARGEST_GROUP};
  cl_device_type type = CL_DEVICE_TYPE_GPU;
  if (param == CL_DEVICE_TYPE) return ANSWER(type);
  if (param == CL_DEVICE_VENDOR) return ANSWER_TEXT("Advanced Micro Devices, Inc.");
  if (param == CL_DEVICE_MAX_WORK_GROUP_SIZE) return ANSWER(group);
  if (param == CL_DEVICE_MAX_WORK_ITEM_SIZES) return ANSWER(sides);
  return real.clGetDeviceInfo(id, param, room, value, size);
}

// Programs and kernels

static cl_int build_info(cl_program program, cl_device_id device, cl_uint param, size_t room,
                         void *value, size_t *size) {
  static char log[1 << 16], renamed[1 << 18];
  if (param != CL_PROGRAM_BUILD_LOG)
    return real.clGetProgramBuildInfo(program, device, param, room, value, size);
  cl_int status = real.clGetProgramBuildInfo(program, device, param, sizeof log, log, 0);
  if (status) return status;
  // PoCL's "error: FILE:1:2: text" becomes Clang's "NAME:1:2: error: text", with the line quoted.
  static char source[1 << 16];
  real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, 0);
  char *out = renamed, level[16], text[512];
  *out = 0;
  for (char *line = strtok(log, "\n"); line; line = strtok(0, "\n")) {
    int row, column;
    if (sscanf(line, "%15[a-z]: %*[^:]:%d:%d: %511[^\n]", level, &row, &column, text) < 4) continue;
    const char *quote = source;
    for (int i = 1; i < row && strchr(quote, '\n'); i++) quote = strchr(quote, '\n') + 1;
    out += sprintf(out, "%s:%d:%d: %s: %s\n%.*s\n%*s\n", SOURCE_NAMES[KIND], row, column, level,
                   text, (int)strcspn(quote, "\n"), quote, column, "^");
  }
  return ANSWER_TEXT(renamed);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
  if (strncmp(name, "refused", 7)) return real.clCreateKernel(program, name, status);
  if (status) *status = CL_INVALID_KERNEL;
  return 0;
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_uint param, size_t room,
                         void *value, size_t *size) {
  if (param != CL_KERNEL_WORK_GROUP_SIZE)
    return real.clGetKernelWorkGroupInfo(kernel, device, param, room, value, size);
  size_t sides[3];
  real.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof sides,
                                sides, 0);
  size_t group = sides[0] ? sides[0] * sides[1] * sides[2] : USUAL_GROUP;
  return ANSWER(group);
}

static cl_program from_il;

static cl_int il_info(cl_device_id id, cl_uint param, size_t room, void *value, size_t *size) {
  if (param == CL_DEVICE_IL_VERSION) return ANSWER_TEXT("SPIR-V_1.0");
  return real.clGetDeviceInfo(id, param, room, value, size);
}

static cl_program create_with_il(cl_context context, const void *il, size_t size, cl_int *status) {
  const char *text = (const char *)il + 4;
  size -= 4;
  from_il = real.clCreateProgramWithSource(context, 1, &text, &size, status);
  // So that no later program gets its address.
  real.clRetainProgram(from_il);
  return from_il;
}

static cl_int arg_info(cl_kernel kernel, cl_uint index, cl_uint param, size_t room, void *value,
                       size_t *size) {
  cl_program program;
  real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, 0);
  if (program == from_il) return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  return real.clGetKernelArgInfo(kernel, index, param, room, value, size);
}

// Launches and their events

enum lie { NONE, ZEROS, NO_END, ABORTED, NAP };
enum { REMEMBERED = 64 };
/** The latest launches. PoCL gives a released event's address to a new one, so the newest counts. */
static struct {
  cl_event event;
  enum lie lie;
} launches[REMEMBERED];
static unsigned launched, flaky;
static int fault, delay;

static cl_uint type_of(cl_event event) {
  cl_uint type = 0;
  real.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, 0);
  return type;
}

static enum lie lie_about(cl_event event) {
  if (type_of(event) != CL_COMMAND_NDRANGE_KERNEL) return NONE;
  for (unsigned age = 1; age <= REMEMBERED; age++)
    if (launches[(launched - age) % REMEMBERED].event == event)
      return launches[(launched - age) % REMEMBERED].lie;
  return NONE;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     cl_uint waits, const cl_event *awaited, cl_event *event) {
  char name[256] = "";
  real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, 0);
  int naps = KIND == AMD && !strcmp(name, "nap");
  if (naps) usleep(NAP_US);
  cl_int status = real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                              waits, awaited, event);
  if (status || !event) return status;
  if (sscanf(name, "slow_%d", &fault) == 1) delay = WATCHDOG_SECONDS;
  launches[launched % REMEMBERED].event = *event;
  launches[launched++ % REMEMBERED].lie = !strcmp(name, "untimed")                     ? ZEROS
                                          : naps                                       ? NAP
                                          : !strcmp(name, "aborted")                   ? ABORTED
                                          : !strcmp(name, "flaky") && ++flaky % 3 == 0 ? NO_END
                                                                                       : NONE;
  return status;
}

static cl_int after_wait(cl_int status) {
  if (delay) sleep(delay);
  delay = 0;
  return fault ? -fault : status;
}
static cl_int finish(cl_command_queue queue) { return after_wait(real.clFinish(queue)); }
static cl_int wait_for(cl_uint count, const cl_event *events) {
  return after_wait(real.clWaitForEvents(count, events));
}

static cl_int event_info(cl_event event, cl_uint param, size_t room, void *value, size_t *size) {
  cl_int failed = CL_OUT_OF_RESOURCES;
  if (param == CL_EVENT_COMMAND_EXECUTION_STATUS && lie_about(event) == ABORTED)
    return ANSWER(failed);
  return real.clGetEventInfo(event, param, room, value, size);
}

static cl_int stamp(cl_event event, cl_uint param, size_t room, void *value, size_t *size) {
  cl_ulong time;
  cl_int status = real.clGetEventProfilingInfo(event, param, sizeof time, &time, 0);
  if (status) return status;
  if (KIND == APPLE) time = time / 125 * 3 + time % 125 * 3 / 125;
  if (KIND == AMD && param != CL_PROFILING_COMMAND_END && lie_about(event) == NAP)
    time -= NAP_US * 1000ul;
  if (KIND == GAPS) {
    cl_uint type = type_of(event);
    enum lie lie = lie_about(event);
    if (type == CL_COMMAND_MARKER || lie == ABORTED) return CL_PROFILING_INFO_NOT_AVAILABLE;
    if (type == CL_COMMAND_READ_BUFFER || lie == ZEROS) time = 0;
    if (type == CL_COMMAND_FILL_BUFFER && param < CL_PROFILING_COMMAND_START) time = 0;
    if (lie == NO_END && param == CL_PROFILING_COMMAND_END) time = 0;
  }
  return ANSWER(time);
}

// Loading

/** All of PoCL's objects point at one table of functions, so the lies go into that. */
static cl_platform_id wrap_pocl(void) {
  void *(*find)(const char *) = dlsym(dlopen(POCL, RTLD_NOW), "clGetExtensionFunctionAddress");
  cl_int (*list)(cl_uint, cl_platform_id *, cl_uint *) = find("clIcdGetPlatformIDsKHR");
  cl_platform_id platform;
  list(1, &platform, 0);
  cl_icd_dispatch *table = *(cl_icd_dispatch **)platform;
  real = *table;
  size_t into_page = (size_t)table % getpagesize();
  mprotect((char *)table - into_page, into_page + sizeof real, PROT_READ | PROT_WRITE);

  table->clGetPlatformInfo = platform_info;
  table->clGetProgramBuildInfo = build_info;
  table->clGetEventProfilingInfo = stamp;
  table->clEnqueueNDRangeKernel = launch;
  if (KIND == APPLE) table->clCreateKernel = create_kernel;
  if (KIND == GAPS) table->clGetEventInfo = event_info;
  if (KIND == SPIRV) {
    table->clGetProgramBuildInfo = real.clGetProgramBuildInfo;
    table->clGetDeviceInfo = il_info;
    table->clCreateProgramWithIL = create_with_il;
    table->clGetKernelArgInfo = arg_info;
  }
  if (KIND == AMD) {
    table->clGetDeviceInfo = device_info;
    table->clGetKernelWorkGroupInfo = group_info;
    table->clFinish = finish;
    table->clWaitForEvents = wait_for;
  }
  return platform;
}

static cl_int platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count) {
  static cl_icd_dispatch bare = {.clGetPlatformInfo = platform_info, .clGetDeviceIDs = no_devices};
  static cl_icd_dispatch *empty = &bare;
  static cl_platform_id platform;
  if (KIND == CRASH) raise(SIGSEGV);
  while (KIND == HANG) pause();
  if (!platform) platform = KIND == EMPTY ? (cl_platform_id)&empty : wrap_pocl();
  if (count) *count = 1;
  if (ids) ids[0] = platform;
  return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
  if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return platform_ids;
  return strcmp(name, "clGetPlatformInfo") ? 0 : platform_info;
}
