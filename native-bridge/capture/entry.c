// The ways into the library, and on to the application's own loader.
//
//   A linked application finds our functions first, through LD_PRELOAD.
//   One that opens a loader itself, under any name, is given them by our dlsym.
//   A loader that neither reaches, as on Windows, takes us as a layer, through OPENCL_LAYERS.
#include "capture.h"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#define EXPORT __attribute__((visibility("default")))
#endif

// One form serves every function. The words beyond its own arguments are never looked at.
#define PARAMETERS                                                                                \
  Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l, \
      Word m, Word n
typedef Word (*Entry)(PARAMETERS);

const Function functions[FUNCTION_COUNT] = {
#define X(name, signature, handler, makes) {#name, signature, handler, makes},
#include "functions.h"
#undef X
};

#define DISPATCHED F_clCreateCommandQueueWithPropertiesKHR
static Entry next[FUNCTION_COUNT];
static _Atomic bool connected;
static void connect_to_loader(void);

Word invoke(int function, const Word a[MOST_WORDS]) {
  if (!next[function]) return W(CL_INVALID_OPERATION);
  return next[function](a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11],
                        a[12], a[13]);
}

static Word enter(Call *call) {
  if (!connected) connect_to_loader();
  if (control && next[call->function]) {
    functions[call->function].handler(call);
    return call->result;
  }
  if (next[call->function]) return invoke(call->function, call->arg);
  int status = position(call, '!');
  if (status >= 0 && call->arg[status]) *(int32_t *)call->arg[status] = CL_INVALID_OPERATION;
  return status >= 0 || position(call, '?') >= 0 ? 0 : W(CL_INVALID_OPERATION);
}

#define X(name, signature, handler, makes)                                                 \
  static Word our_##name(PARAMETERS) {                                                     \
    return enter(                                                                          \
        &(Call){.function = F_##name, .arg = {a, b, c, d, e, f, g, h, i, j, k, l, m, n}}); \
  }
#include "functions.h"
#undef X

static const Entry ours[FUNCTION_COUNT] = {
#define X(name, signature, handler, makes) our_##name,
#include "functions.h"
#undef X
};

static int function_named(const char *name) {
  for (int i = 0; i < FUNCTION_COUNT; i++)
    if (!strcmp(functions[i].name, name)) return i;
  return -1;
}

static void start(void) {
  open_log();
  if (control) watch_commands();
  connected = true;
}

void extension(Call *call) {
  forward(call);
  const char *name = (const char *)call->arg[position(call, 't')];
  if (!call->result) return;
  int known = function_named(name);
  if (known < 0) {
    Record record;
    begin(&record, R_EXTENSION);
    put_text(&record, name);
    commit(&record);
    return;
  }
  // Each platform has a function of its own, and there is room for the first.
  if (!next[known]) next[known] = (Entry)call->result;
  if (known < DISPATCHED || next[known] == (Entry)call->result) call->result = W(ours[known]);
}

EXPORT int32_t clGetLayerInfo(uint32_t property, size_t size, void *value, size_t *size_ret) {
  enum { CL_LAYER_API_VERSION = 0x4240 };
  if (property != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  Call call = {.arg = {size, W(value), W(size_ret)}};
  answer(&call, 0, &(uint32_t){100}, sizeof(uint32_t));
  return call.status;
}

EXPORT int32_t clInitLayer(uint32_t count, const Entry *target, uint32_t *our_count,
                           const Entry **table) {
  // The calls that reach this loader have come through us already.
  if (connected) {
    *our_count = count;
    *table = target;
    return 0;
  }
  *our_count = count < DISPATCHED ? count : DISPATCHED;
  *table = ours;
  memcpy(next, target, *our_count * sizeof *next);
  start();
  return 0;
}

#ifdef _WIN32
static void connect_to_loader(void) {}
#else

#define X(name, signature, handler, makes) \
  EXPORT Word name(PARAMETERS) __attribute__((alias("our_" #name)));
#include "functions.h"
#undef X

typedef void *(*Dlsym)(void *, const char *);

__attribute__((noinline)) static Dlsym real_dlsym(void) {
  static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.27"};
  static Dlsym found;
  for (size_t i = 0; !found && i < sizeof versions / sizeof *versions; i++)
    found = (Dlsym)dlvsym(RTLD_NEXT, "dlsym", versions[i]);
  return found;
}

// Python's wheels bring theirs along, under a name such as libOpenCL-0c2c3f0a.so.1.
static bool is_loader(const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  return !strncmp(name, "libOpenCL", 9);
}

// The loader that the application was last seen to ask.
static const char *asked;

static int note_loader(struct dl_phdr_info *library, size_t size, void *unused) {
  (void)size, (void)unused;
  if (is_loader(library->dlpi_name)) asked = library->dlpi_name;
  return asked != NULL;
}

static void fill_next(void) {
  if (connected) return;
  // Another preloaded library, such as Oclgrind's, keeps its place before the loader.
  void *loader = RTLD_NEXT;
  if (asked || !real_dlsym()(RTLD_NEXT, "clGetPlatformIDs")) {
    if (!asked) dl_iterate_phdr(note_loader, NULL);
    // Never closed: events are still collected when the application ends.
    loader = dlopen(asked ? asked : "libOpenCL.so.1", RTLD_LAZY);
  }
  for (int i = 0; loader && i < DISPATCHED; i++)
    next[i] = (Entry)real_dlsym()(loader, functions[i].name);
  dlerror();
  start();
}

static void connect_to_loader(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fill_next);
}

__attribute__((noinline)) static void *find_function(void *library, const char *name) {
  void *found = real_dlsym()(library, name);
  int known = found ? function_named(name) : -1;
  Dl_info where;
  // A loader asks each driver for functions of the same names.
  if (known < 0 || !dladdr(found, &where) || !is_loader(where.dli_fname)) return found;
  if (!connected) asked = where.dli_fname;
  connect_to_loader();
  // A second loader in one process, or one whose layer we are, is left as it is.
  return next[known] == (Entry)found ? (void *)ours[known] : found;
}

EXPORT void *dlsym(void *restrict library, const char *restrict name) {
  if (library != RTLD_NEXT && library != RTLD_DEFAULT && name[0] == 'c' && name[1] == 'l')
    return find_function(library, name);
  // This must compile to a jump, as it does with -O2: the answer depends on who the caller is.
  return real_dlsym()(library, name);
}
#endif
