import type { Library } from '../lines';

const c = String.raw;

/** OpenCL's objects, with each call checked. */
export const OPENCL: Library = {
  check_status: c`
static void check_status(cl_int status, const char *call, int line) {
    if (status == CL_SUCCESS) return;
    FAIL("Line %d: %.*s failed with error %d.", line, (int)strcspn(call, "("), call, status);
}`,

  CHECK: c`
#define CHECK(call) check_status(call, #call, __LINE__)`,

  choose_device: c`
// Takes a device that has the wanted text in its name or its platform's. With none wanted, it
// takes the usual device, else a GPU, else any.
static cl_device_id choose_device(const char *wanted, const char *usual) {
    enum { MOST = 64 };
    cl_platform_id platforms[MOST];
    cl_uint platform_count;
    cl_device_id best = NULL;
    char best_name[1024] = "";
    int best_score = 0;
    CHECK(clGetPlatformIDs(MOST, platforms, &platform_count));
    for (cl_uint p = 0; p < platform_count && p < MOST; p++) {
        char platform[1024], name[1024];
        cl_device_id devices[MOST];
        cl_uint count;
        cl_int status = clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST, devices, &count);
        if (status == CL_DEVICE_NOT_FOUND) continue;
        check_status(status, "clGetDeviceIDs", __LINE__);
        CHECK(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL));
        for (cl_uint d = 0; d < count && d < MOST; d++) {
            cl_device_type type;
            CHECK(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL));
            CHECK(clGetDeviceInfo(devices[d], CL_DEVICE_TYPE, sizeof type, &type, NULL));
            if (wanted && !strstr(name, wanted) && !strstr(platform, wanted)) continue;
            int score = strstr(name, usual) ? 3 : type & CL_DEVICE_TYPE_GPU ? 2 : 1;
            if (score <= best_score) continue;
            best = devices[d];
            best_score = score;
            strcpy(best_name, name);
        }
    }
    if (!best) FAIL("No OpenCL device matches \"%s\".", wanted ? wanted : "");
    printf("Device: %s\n", best_name);
    fflush(stdout);
    return best;
}`,

  create_context: c`
static cl_context create_context(cl_device_id device) {
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check_status(status, "clCreateContext", __LINE__);
    return context;
}`,

  check_build: c`
static void check_build(cl_int status, const char *call, cl_program program, cl_device_id device) {
    int refused = status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ||
                  status == CL_LINK_PROGRAM_FAILURE;
    if (refused && program) {
        size_t size;
        CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
        char *text = allocate(size + 1, 1);
        CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL));
        FAIL("The kernels did not build:\n%s", text);
    }
    check_status(status, call, __LINE__);
}`,

  create_program: c`
// The macros and then the files, which end with NULL, as one program.
static cl_program create_program(cl_context context, const char *defines, const char **paths) {
    size_t files = 0, size;
    while (paths[files]) files++;
    const char **texts = allocate(1 + files, sizeof *texts);
    texts[0] = *defines ? defines : " ";
    for (size_t f = 0; f < files; f++) texts[1 + f] = read_file(paths[f], &size);

    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1 + files, texts, NULL, &status);
    check_status(status, "clCreateProgramWithSource", __LINE__);
    for (size_t f = 0; f < files; f++) free((void *)texts[1 + f]);
    free(texts);
    return program;
}`,

  built: c`
static cl_program built(cl_program program, cl_device_id device, const char *options) {
    cl_int status = clBuildProgram(program, 1, &device, options, NULL, NULL);
    check_build(status, "clBuildProgram", program, device);
    return program;
}`,

  build_program: c`
static cl_program build_program(cl_context context, cl_device_id device, const char *defines,
                                const char **paths, const char *options) {
    return built(create_program(context, defines, paths), device, options);
}`,

  compile_program: c`
static cl_program compile_program(cl_context context, cl_device_id device, const char *defines,
                                  const char **paths, const char *options) {
    cl_program program = create_program(context, defines, paths);
    cl_int status = clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL);
    check_build(status, "clCompileProgram", program, device);
    return program;
}`,

  link_program: c`
static cl_program link_program(cl_context context, cl_device_id device, cl_uint count,
                               const cl_program *units, const char *options) {
    cl_int status;
    cl_program program =
        clLinkProgram(context, 1, &device, options, count, units, NULL, NULL, &status);
    check_build(status, "clLinkProgram", program, device);
    return program;
}`,

  load_binary: c`
// A binary suits only the device and the driver that made it.
static cl_program load_binary(cl_context context, cl_device_id device, const char *path,
                              const char *options) {
    cl_int status;
    size_t size;
    const unsigned char *bytes = (unsigned char *)read_file(path, &size);
    cl_program program =
        clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, &status);
    check_status(status, "clCreateProgramWithBinary", __LINE__);
    free((void *)bytes);
    return built(program, device, options);
}`,

  load_spirv: c`
static cl_program load_spirv(cl_context context, cl_device_id device, const char *path,
                             const char *options) {
    cl_int status;
    size_t size;
    if (clGetDeviceInfo(device, CL_DEVICE_IL_VERSION, 0, NULL, &size) != CL_SUCCESS || size < 2) {
        FAIL("The device can't load %s: it takes no SPIR-V.", path);
    }
    char *bytes = read_file(path, &size);
    cl_program program = clCreateProgramWithIL(context, bytes, size, &status);
    check_status(status, "clCreateProgramWithIL", __LINE__);
    free(bytes);
    return built(program, device, options);
}`,

  create_kernel: c`
static cl_kernel create_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check_status(status, "clCreateKernel", __LINE__);
    return kernel;
}`,

  create_queue: c`
static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties) {
    cl_int status;
    if (settings.timed) properties |= CL_QUEUE_PROFILING_ENABLE;
    cl_command_queue queue = clCreateCommandQueue(context, device, properties, &status);
    check_status(status, "clCreateCommandQueue", __LINE__);
    return queue;
}`,

  create_out_of_order_queue: c`
// On a device that has no such queues, it runs in order.
static cl_command_queue create_out_of_order_queue(cl_context context, cl_device_id device) {
    cl_command_queue_properties allowed;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof allowed, &allowed, NULL));
    return create_queue(context, device, allowed & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}`,

  create_buffer: c`
static cl_mem create_buffer(cl_context context, size_t bytes) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    check_status(status, "clCreateBuffer", __LINE__);
    return buffer;
}`,

  create_sub_buffer: c`
static cl_mem create_sub_buffer(cl_mem parent, size_t offset, size_t bytes) {
    cl_int status;
    cl_buffer_region region = {offset, bytes};
    cl_mem buffer = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    check_status(status, "clCreateSubBuffer", __LINE__);
    return buffer;
}`,

  retained: c`
static cl_mem retained(cl_mem buffer) {
    CHECK(clRetainMemObject(buffer));
    return buffer;
}`,

  create_svm: c`
static char *create_svm(cl_context context, cl_device_id device, size_t bytes) {
    cl_device_svm_capabilities able = 0;
    clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof able, &able, NULL);
    char *memory = able ? clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0) : NULL;
    if (!memory) FAIL("The device has no %zu bytes of shared virtual memory.", bytes);
    return memory;
}`,

  create_image: c`
static cl_mem create_image(cl_context context, cl_mem_flags flags, cl_channel_order order,
                           cl_channel_type type, cl_image_desc description, void *pixels) {
    cl_int status;
    cl_image_format format = {order, type};
    cl_mem image = clCreateImage(context, flags, &format, &description, pixels, &status);
    check_status(status, "clCreateImage", __LINE__);
    return image;
}`,

  create_sampler: c`
static cl_sampler create_sampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter) {
    cl_int status;
    cl_sampler sampler = clCreateSampler(context, normalized, addressing, filter, &status);
    check_status(status, "clCreateSampler", __LINE__);
    return sampler;
}`,

  create_user_event: c`
static cl_event create_user_event(cl_context context) {
    cl_int status;
    cl_event event = clCreateUserEvent(context, &status);
    check_status(status, "clCreateUserEvent", __LINE__);
    return event;
}`,

  release_event: c`
static void release_event(cl_event event) {
    if (event) CHECK(clReleaseEvent(event));
}`,

  drop_unset: c`
// Leaves out the events of steps that have not run yet, and counts the rest.
static cl_uint drop_unset(cl_event *events, cl_uint count) {
    cl_uint kept = 0;
    for (cl_uint e = 0; e < count; e++) {
        if (events[e]) events[kept++] = events[e];
    }
    return kept;
}`,

  flush_gated: c`
// Oclgrind's flush runs the queue to its end, and so never returns while a user event is open.
static void flush_gated(cl_command_queue queue) {
    cl_device_id device;
    char name[1024];
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    if (!strstr(name, "Oclgrind")) CHECK(clFlush(queue));
}`,

  finish_flushed: c`
// rusticl's clFinish waits only if the queue has a command that is not flushed yet.
static void finish_flushed(cl_command_queue queue) {
    CHECK(clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL));
    CHECK(clFinish(queue));
}`,

  swap: c`
static void swap(cl_mem *a, cl_mem *b) {
    cl_mem first = *a;
    *a = *b;
    *b = first;
}`,

  swap_svm: c`
static void swap_svm(char **a, char **b) {
    char *first = *a;
    *a = *b;
    *b = first;
}`,

  peek_svm: c`
// Reads one element from the device, and gives it back.
static void *peek_svm(cl_command_queue queue, char *svm, size_t index, size_t size, void *element) {
    CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, element, svm + index * size, size, 0, NULL, NULL));
    return element;
}`,

  peek: c`
// Reads one element from the device, and gives it back.
static void *peek(cl_command_queue queue, cl_mem buffer, size_t index, size_t size, void *element) {
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * size, size, element, 0, NULL, NULL));
    return element;
}`,

  peek_pixel: c`
// Reads one pixel from the device, and gives it back.
static void *peek_pixel(cl_command_queue queue, cl_mem image, size_t index, size_t width,
                        size_t height, void *pixel) {
    size_t origin[] = {index % width, index / width % height, index / width / height};
    size_t region[] = {1, 1, 1};
    CHECK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixel, 0, NULL, NULL));
    return pixel;
}`,
};
