// Programs: their sources or binaries, and each build with its options and headers.
#include "capture.h"

enum { FROM_SOURCE, FROM_BINARY, FROM_IL, BUILT_IN };

static char *join_sources(const Call *call, Word *size) {
  const char *const *texts = (const char *const *)call->arg[2];
  const Word *lengths = (const Word *)call->arg[3];
  char *joined = NULL;
  for (uint32_t i = 0; i < (uint32_t)call->arg[1]; i++) {
    // Many applications count the closing 0 in a length.
    Word length = lengths && lengths[i] ? strnlen(texts[i], lengths[i]) : strlen(texts[i]);
    joined = grow(joined, *size + length + 1);
    memcpy(joined + *size, texts[i], length);
    joined[ *size += length] = 0;
  }
  return joined;
}

// As a driver does after an update, which applications meet by building from the source.
static void refuse_binary(Call *call) {
  int32_t *each = (int32_t *)call->arg[5];
  for (uint32_t i = 0; each && i < (uint32_t)call->arg[1]; i++) each[i] = CL_INVALID_BINARY;
  if (call->arg[6]) *(int32_t *)call->arg[6] = CL_INVALID_BINARY;
}

void create_program(Call *call) {
  if (call->function == F_clCreateProgramWithBinary && control->refuses_binaries) {
    refuse_binary(call);
    return;
  }
  timed(call);
  Object *program = made(call, 0);
  if (!program) return;
  Word form = FROM_IL, size = 0;
  const void *bytes = NULL;
  if (call->function == F_clCreateProgramWithSource)
    form = FROM_SOURCE, bytes = program->program.source = join_sources(call, &size);
  else if (call->function == F_clCreateProgramWithBinary)
    form = FROM_BINARY, bytes = *(void **)call->arg[4], size = *(Word *)call->arg[3];
  else if (call->function == F_clCreateProgramWithBuiltInKernels) form = BUILT_IN;
  else bytes = (void *)call->arg[1], size = call->arg[2];

  Word key = program->program.build.source_key = hash_of(0, bytes, size).low;
  Record record;
  begin(&record, R_PROGRAM);
  PUT(&record, program->id, form);
  put_key(&record, key);
  // The reader finds the bytes of a repeat by their key.
  Word earlier = (*counter(key))++;
  put_bytes(&record, bytes, earlier && earlier < CROWDED ? 0 : size);
  commit(&record);
}

// Of the first device that has one.
void log_build_log(Word program, Record *record) {
  Word *devices = LONG_INFO(clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  char *log = NULL;
  for (int i = 0; devices && devices[i] && !(log && *log); i++) {
    free(log);
    log = LONG_INFO(clGetProgramBuildInfo, program, devices[i], CL_PROGRAM_BUILD_LOG);
  }
  put_text(record, log);
  commit(record);
  free(log), free(devices);
}

static void note_build(Object *program, Build build, const char *options, const Word *arg) {
  forget_replacement(program);
  free(program->program.options), free(program->program.devices);
  program->program.build = build;
  program->program.options = copy_of(options, strlen(options) + 1);
  program->program.device_count = arg[2] ? (uint32_t)arg[1] : 0;
  program->program.devices =
      arg[2] ? copy_of((void *)arg[2], (uint32_t)arg[1] * sizeof(Word)) : NULL;
}

// The three functions have their devices, options and other programs at the same places.
void build(Call *call) {
  bool links = call->function == F_clLinkProgram, compiles = call->function == F_clCompileProgram;
  Object *program = links ? NULL : find(call->arg[0], PROGRAM);
  const char *options = call->arg[3] ? (const char *)call->arg[3] : "";
  const Word *inputs = links || compiles ? (const Word *)call->arg[5] : NULL;
  const char *const *names = compiles ? (const char *const *)call->arg[6] : NULL;
  uint32_t count = inputs ? call->arg[4] : 0;

  Build build = {.id = call->id = new_id(),
                 .source_key = program ? program->program.build.source_key : 0};
  build.key = key_of(build.source_key, options);
  if (program && program->program.source)
    build.key += log_headers(build.id, program->program.source, options);
  char path[MOST_PATH];
  Record record;
  begin(&record, R_BUILD);
  PUT(&record, build.id, call->function, program ? program->id : 0, count);
  for (uint32_t i = 0; i < count; i++) {
    Object *input = find(inputs[i], PROGRAM);
    Word key = !input ? 0 : links ? input->program.build.key : input->program.build.source_key;
    build.key = hash_of(build.key, &key, sizeof key).low;
    PUT(&record, input ? input->id : 0, input ? input->program.build.id : 0);
    put_text(&record, names ? names[i] : NULL);
  }
  put_key(&record, build.key);
  put_text(&record, options);
  put_text(&record, working_folder(path));
  commit(&record);
  // Before the call, since its callback may already make kernels.
  if (program) note_build(program, build, options, call->arg);

  control->builds++;
  timed(call);
  if (links && (program = made(call, 0))) note_build(program, build, options, call->arg);
  if (!call->status || !program) return;
  begin(&record, R_BUILD_LOG);
  put(&record, build.id);
  log_build_log(program->handle, &record);
}

// Notes the binaries that the application takes, so that one that comes back has its source.
void program_info(Call *call) {
  plain(call);
  Object *program = find(call->arg[0], PROGRAM);
  void *const *binaries = (void *const *)call->arg[3];
  if (call->status || (uint32_t)call->arg[1] != CL_PROGRAM_BINARIES || !program || !binaries)
    return;
  Word *sizes = LONG_INFO(clGetProgramInfo, program->handle, CL_PROGRAM_BINARY_SIZES);
  Word count = sizes ? INFO(clGetProgramInfo, program->handle, CL_PROGRAM_NUM_DEVICES) : 0;
  for (Word i = 0; i < count && i < call->arg[2] / sizeof(Word); i++) {
    if (!binaries[i] || !sizes[i]) continue;
    Record record;
    begin(&record, R_BINARY);
    put(&record, program->program.build.id);
    put_key(&record, hash_of(0, binaries[i], sizes[i]).low);
    commit(&record);
  }
  free(sizes);
}
