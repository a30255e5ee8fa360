import type { Library } from '../lines';

const c = String.raw;

/** The host's memory and files. */
export const HOST: Library = {
  FAIL: c`
#define FAIL(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(EXIT_FAILURE))`,

  allocate: c`
// Gives zeros, aligned for the widest OpenCL type.
static void *allocate(size_t count, size_t size) {
    size_t bytes = (count * size + 127) / 128 * 128;
    void *memory = aligned_alloc(128, bytes);
    if (!memory) FAIL("There is no memory for %zu bytes.", bytes);
    return memset(memory, 0, bytes);
}`,

  duplicate: c`
static void *duplicate(const void *original, size_t count, size_t size) {
    return memcpy(allocate(count, size), original, count * size);
}`,

  copy_elements: c`
static void copy_elements(void *array, const void *original, size_t count, size_t size) {
    memcpy(array, original, count * size);
}`,

  set_values: c`
static void set_values(void *array, size_t count, size_t size, const void *values, size_t bytes) {
    if (bytes != count * size) FAIL("%zu values are listed for %zu elements.", bytes / size, count);
    memcpy(array, values, bytes);
}`,

  free_at_exit: c`
// For memory that a command may still be reading.
static void free_at_exit(void *memory) {
    static void **kept;
    void **link = allocate(2, sizeof *link);
    link[0] = memory;
    link[1] = kept;
    kept = link;
}`,

  enter_folder: c`
// The kernels and the data are looked for in the working directory, and then beside the program.
static void enter_folder(char *program, const char *file) {
    char *slash = strrchr(program, '/');
    if (access(file, F_OK) == 0 || !slash) return;
    *slash = '\0';
    if (chdir(program) != 0) FAIL("Can't enter %s.", program);
}`,

  read_file: c`
// Gives the file's bytes, and a zero after them.
static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) FAIL("Can't open %s. Run the program in the folder that it was exported to.", path);
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0) FAIL("Can't read %s.", path);
    rewind(file);
    char *bytes = allocate(length + 1, 1);
    *size = fread(bytes, 1, length, file);
    if (*size != (size_t)length || fclose(file) != 0) FAIL("Can't read %s.", path);
    return bytes;
}`,

  load: c`
// Reads elements that are stored as the device holds them.
static void *load(const char *path, size_t count, size_t size) {
    size_t bytes;
    char *data = read_file(path, &bytes);
    if (bytes != count * size) FAIL("%s has %zu bytes, not %zu.", path, bytes, count * size);
    return data;
}`,

  inside: c`
// Gives the start of a range, once it is known to fit its array.
static long long inside(long long start, long long count, long long length) {
    if (start < 0 || start + count > length) {
        FAIL("%lld elements from %lld on don't fit in %lld.", count, start, length);
    }
    return start;
}`,

  copy_box: c`
// Each end is a pointer, an offset, a row pitch and a slice pitch. They and the width are in bytes.
static void copy_box(void *to, size_t to_offset, size_t to_row, size_t to_slice,
                     const void *from, size_t from_offset, size_t from_row, size_t from_slice,
                     size_t width, size_t rows, size_t slices) {
    for (size_t z = 0; z < slices; z++) {
        for (size_t y = 0; y < rows; y++) {
            memcpy((char *)to + to_offset + y * to_row + z * to_slice,
                   (const char *)from + from_offset + y * from_row + z * from_slice, width);
        }
    }
}`,
};
