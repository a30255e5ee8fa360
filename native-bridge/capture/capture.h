// The library that `clwb capture` loads into an application. It forwards each OpenCL call, and
// appends to a log that engine/tasks/capture/log/ reads.
//
// It needs no OpenCL header. On a 64-bit system every argument of OpenCL travels as one word, so a
// call is a row of words, and functions.h says what they mean.
#pragma once
#define _GNU_SOURCE
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t Word;
_Static_assert(sizeof(void *) == sizeof(Word), "Capture needs a 64-bit system.");
#define W(value) ((Word)(uintptr_t)(value))
#define MOST_WORDS 14
#define MOST_PATH 4096

enum {
  CL_INVALID_BINARY = -42,
  CL_INVALID_OPERATION = -59,
  CL_INVALID_VALUE = -30,
  CL_PROFILING_INFO_NOT_AVAILABLE = -7,
  CL_QUEUE_PROFILING_ENABLE = 1 << 1,
  CL_QUEUE_ON_DEVICE = 1 << 2,
  CL_MEM_HOST_WRITE_ONLY = 1 << 7,
  CL_MEM_HOST_NO_ACCESS = 1 << 9,
  CL_PLATFORM_NAME = 0x0902,
  CL_DEVICE_MAX_READ_IMAGE_ARGS = 0x100E,
  CL_DEVICE_MAX_WRITE_IMAGE_ARGS = 0x100F,
  CL_DEVICE_MAX_PARAMETER_SIZE = 0x1017,
  CL_DEVICE_MAX_SAMPLERS = 0x1018,
  CL_DEVICE_MAX_CONSTANT_ARGS = 0x1021,
  CL_DEVICE_NAME = 0x102B,
  CL_DEVICE_PLATFORM = 0x1031,
  CL_QUEUE_DEVICE = 0x1091,
  CL_QUEUE_PROPERTIES = 0x1093,
  CL_QUEUE_PROPERTIES_ARRAY = 0x1098,
  CL_MEM_OBJECT_BUFFER = 0x10F0,
  CL_MEM_OBJECT_IMAGE3D = 0x10F2,
  CL_MEM_OBJECT_IMAGE2D_ARRAY = 0x10F3,
  CL_MEM_OBJECT_IMAGE1D_ARRAY = 0x10F5,
  CL_MEM_OBJECT_PIPE = 0x10F7,
  CL_MEM_TYPE = 0x1100,
  CL_MEM_FLAGS = 0x1101,
  CL_MEM_SIZE = 0x1102,
  CL_MEM_CONTEXT = 0x1106,
  CL_IMAGE_FORMAT = 0x1110,
  CL_IMAGE_ELEMENT_SIZE = 0x1111,
  CL_IMAGE_ROW_PITCH = 0x1112,
  CL_IMAGE_WIDTH = 0x1114,
  CL_IMAGE_HEIGHT = 0x1115,
  CL_IMAGE_DEPTH = 0x1116,
  CL_IMAGE_ARRAY_SIZE = 0x1117,
  CL_SAMPLER_NORMALIZED_COORDS = 0x1152,
  CL_SAMPLER_ADDRESSING_MODE = 0x1153,
  CL_SAMPLER_FILTER_MODE = 0x1154,
  CL_PROGRAM_CONTEXT = 0x1161,
  CL_PROGRAM_NUM_DEVICES = 0x1162,
  CL_PROGRAM_DEVICES = 0x1163,
  CL_PROGRAM_BINARY_SIZES = 0x1165,
  CL_PROGRAM_BINARIES = 0x1166,
  CL_PROGRAM_BUILD_LOG = 0x1183,
  CL_KERNEL_FUNCTION_NAME = 0x1190,
  CL_KERNEL_NUM_ARGS = 0x1191,
  CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3,
  CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6,
  CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3,
  CL_PROFILING_COMMAND_QUEUED = 0x1280,
};

// ---- system.c: all that differs between Linux and Windows

void lock(void);
void unlock(void);
Word now(void);
Word process_id(void);
Word thread_id(void);
const char *process_name(void);
const char *working_folder(char path[MOST_PATH]);
bool is_file(const char *path);
// Whether a file may grow to `length` with `needed` bytes free, and no harm to the application.
bool has_room(const char *folder, Word length, Word needed);
// Shared with the file, so that it outlasts the process. The file grows to hold it.
void *map_file(const char *path, Word offset, Word length);
void unmap_file(void *start, Word length);
void on_fork(void (*in_child)(void));
void on_leaving(void (*action)(void));

// ---- entry.c: the ways in, and on to the real loader

typedef enum { NONE, CONTEXT, QUEUE, MEMORY, SAMPLER, PROGRAM, KERNEL, EVENT, SVM, DEVICE } Kind;

enum {
#define X(name, signature, handler, makes) F_##name,
#include "functions.h"
#undef X
  FUNCTION_COUNT
};

typedef struct {
  int function;
  Word arg[MOST_WORDS];
  Word result;
  int32_t status;
  // Of a call that is on the timeline. What it makes has the same id.
  Word id;
  Word ended;
} Call;

typedef struct {
  const char *name, *signature;
  void (*handler)(Call *);
  Kind makes;
} Function;
extern const Function functions[FUNCTION_COUNT];

Word invoke(int function, const Word arg[MOST_WORDS]);
// Our own calls, which are not recorded.
#define MAKE(name, ...) invoke(F_##name, (Word[MOST_WORDS]){__VA_ARGS__})
#define CL(name, ...) status_in(MAKE(name, __VA_ARGS__))
static inline int32_t status_in(Word result) { return (int32_t)result; }
// A property of up to eight bytes, or 0.
#define INFO(name, ...) info(F_##name, (Word[MOST_WORDS]){__VA_ARGS__}, WORDS_IN(__VA_ARGS__))
// A property of any size with a 0 after it, to be freed, or NULL.
#define LONG_INFO(name, ...) \
  long_info(F_##name, (Word[MOST_WORDS]){__VA_ARGS__}, WORDS_IN(__VA_ARGS__))
#define WORDS_IN(...) (sizeof((Word[]){__VA_ARGS__}) / sizeof(Word))
Word info(int function, Word arg[MOST_WORDS], int given);
void *long_info(int function, Word arg[MOST_WORDS], int given);
void answer(Call *call, int at, const void *value, Word size);

// ---- log.c

// The file that the engine prepares and every process shares. See log/control.ts.
#define COUNTERS 16384
// Where the counts begin that found no room: far past any launch that is chosen.
#define CROWDED ((Word)1 << 40)
typedef struct {
  Word limit, launch, with_data, refuses_binaries, replaces;
  _Atomic Word ended, bytes, ids, launches, builds, failures, chosen;
  char kernel[4000];
  struct {
    _Atomic Word key, count;
  } counters[COUNTERS];
} Control;
extern Control *control;
extern char folder[MOST_PATH / 2];

enum { ENDED_AT_LIMIT = 1, ENDED_BY_DISK };

typedef enum {
  R_PROCESS = 1,
  R_CALL,
  R_RETURN,
  R_FAILURE,
  R_TIMES,
  R_OBJECT,
  R_GONE,
  R_DEVICE,
  R_QUEUE,
  R_PROGRAM,
  R_HEADER,
  R_BUILD,
  R_BUILD_LOG,
  R_BINARY,
  R_KERNEL,
  R_MULTIPLE,
  R_ARGUMENTS,
  R_DATA,
  R_EXTENSION,
  R_NOT_REPLACED,
  R_PAUSE
} RecordType;

typedef struct {
  uint8_t *bytes;
  size_t length, capacity;
  uint8_t small[240];
} Record;

typedef struct {
  Word low, high;
} Hash;

void open_log(void);
Word new_id(void);
_Atomic Word *counter(Word key);
void begin(Record *record, RecordType type);
void put(Record *record, Word number);
void put_bytes(Record *record, const void *bytes, size_t length);
void put_text(Record *record, const char *text);
void put_key(Record *record, Word key);
void commit(Record *record);
#define PUT(record, ...) put_all(record, (Word[]){__VA_ARGS__}, WORDS_IN(__VA_ARGS__))
#define LOG(type, ...) log_numbers(type, (Word[]){__VA_ARGS__}, WORDS_IN(__VA_ARGS__))
void put_all(Record *record, const Word *numbers, size_t count);
void log_numbers(RecordType type, const Word *numbers, size_t count);
Hash hash_of(Word seed, const void *bytes, size_t length);
Word key_of(Word seed, const char *text);
bool store_data(const void *bytes, Word length, char name[33]);
char *read_file(const char *path, size_t *length);
// Never NULL: with no memory for a few bytes, the application is lost anyway.
void *grow(void *block, size_t size);
void *copy_of(const void *bytes, size_t size);

// ---- objects.c, queues.c: the application's objects, by their handles

typedef struct Pending Pending;

typedef struct {
  enum { UNSET, VALUE, NO_VALUE, POINTER } form;
  Word size;
  // Of the object whose handle the value was when it was set.
  Word id;
  void *value;
} Argument;

// A program's text or binary, with its options and headers.
typedef struct {
  Word id, key, source_key;
} Build;

typedef struct Object {
  struct Object *next;
  Word handle, id;
  Kind kind;
  int references;
  union {
    struct {
      Word device;
      // The application asked for no profiling, and must not see ours.
      bool unprofiled;
      Word *properties, property_bytes;
      Pending *first, *last;
      struct Object *next_busy;
      bool busy;
    } queue;
    struct {
      // The object that it is a part or a view of, or itself, and where it begins there.
      Word root, origin;
      Word size;
      struct Object *next_svm;
    } memory;
    struct {
      bool open, unprofiled;
      // What to wait for in its place: the last copy of its launch's outputs.
      Word stand_in;
    } event;
    struct {
      char *source;
      Build build;
      char *options;
      Word *devices, device_count;
      bool sought;
      // The edited program, and the key that it has in the plan.
      Word replacement, replaced;
    } program;
    struct {
      char *name;
      Build build;
      Word count;
      Argument *arguments;
      Word replaced;
      bool wanted, follows_pointers;
      _Atomic Word *launches, *launches_of_build, *failures_of_build;
      char *resizing;
    } kernel;
  };
} Object;

Object *adopt(Word handle, Kind kind, Word id);
Object *made(Call *call, Word size);
Object *find(Word handle, Kind kind);
Word id_of(Word handle, Kind kind);
Object *svm_holding(Word address);
Object *queue_of(Word handle);

// ---- calls.c

int position(const Call *call, char letter);
Kind kind_of(char letter);
void forward(Call *call);
void begin_call(Call *call, Record *record);
void end_call(Call *call);
void log_failure(const Call *call);
void plain(Call *), timed(Call *), create(Call *), retain(Call *), release(Call *);
void create_queue(Call *), queue_info(Call *), profiling_info(Call *), create_memory(Call *);
void allocate_svm(Call *), free_svm(Call *), extension(Call *);

// ---- commands.c

// A command whose end has yet to be seen.
struct Pending {
  Pending *next;
  Word event, id;
  // Of a copy for a job: what it fills, and with which object at which moment.
  void *data;
  Word size, object, after;
};

extern _Atomic int open_user_events, stand_ins;
void follow(Object *queue, Pending pending);
void collect(void);
// Also those behind one that has not ended.
void collect_all(void);
void collect_if_due(Word time);
void watch_commands(void);
void begin_command(Call *call, Record *record, Object *queue, Word subject);
// Gives the command's event, which the caller follows, or 0.
Word submit(Call *call, Record *record, Object *queue);
Word *with_stand_ins(Call *call);
void enqueue(Call *), await(Call *), create_user_event(Call *), set_user_event(Call *);

// ---- programs.c, headers.c, replace.c

void create_program(Call *), build(Call *), program_info(Call *);
void log_build_log(Word program, Record *record);
Word log_headers(Word build, const char *source, const char *options);
Word replacement_for(Object *program);
void forget_replacement(Object *program);
char *resizing_for(const Object *kernel);
bool launch_resized(Call *call, Object *kernel);

// ---- kernels.c, launches.c, snapshots.c

typedef enum { AS_ASKED, RESIZED } Sizing;
void create_kernel(Call *), create_kernels(Call *), clone_kernel(Call *);
void set_argument(Call *), set_exec_info(Call *), launch(Call *);
void forget_kernel(Object *kernel);
void launch_as(Call *call, Object *kernel, Sizing sizing);
Object *object_in(const Argument *argument);
void log_arguments(const Call *call, const Object *kernel, Word number, bool chosen);
// Gives the event of the last copy, to be released, or 0 if none was enqueued.
Word snapshot(Word launch, Object *queue, Object *kernel, bool after, Word waits, Word wait_list);
