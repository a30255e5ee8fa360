// --replace. The engine leaves its plan as files, named by the keys of what they stand in for.
//
// The application's own program is built as ever, and only its kernels are made from the edited
// one. So a binary that it saves in its cache is never of the edited source.
#include "capture.h"

#define MOST_UNITS 256

static char *planned(Word key, const char *part, const char *suffix) {
  char path[MOST_PATH];
  snprintf(path, sizeof path, "%s/plan/%016llx-%s.%s", folder, (unsigned long long)key, part,
           suffix);
  return control->replaces ? read_file(path, &(size_t){0}) : NULL;
}

// Gives 0, and the reason to the log, for a program that did not build.
static Word checked(Word edited, int32_t status) {
  if (!status) return edited;
  Record record;
  begin(&record, R_NOT_REPLACED);
  log_build_log(edited, &record);
  if (edited) CL(clReleaseProgram, edited);
  return 0;
}

// One source, or with options for the linker several. With none of its own it has the
// application's.
static Word build_planned(const Object *program, Word key) {
  Word context = INFO(clGetProgramInfo, program->handle, CL_PROGRAM_CONTEXT);
  Word devices = W(program->program.devices), device_count = program->program.device_count;
  Word units[MOST_UNITS], count = 0;
  char *linking = planned(key, "link", "options"), *source, part[8] = "0";
  bool sound = true;
  while (sound && count < MOST_UNITS && (source = planned(key, part, "cl"))) {
    char *own = planned(key, part, "options");
    Word unit = MAKE(clCreateProgramWithSource, context, 1, W(&source));
    Word options = W(own ? own : program->program.options);
    unit = checked(unit, linking ? CL(clCompileProgram, unit, device_count, devices, options)
                                 : CL(clBuildProgram, unit, device_count, devices, options));
    if ((sound = unit)) units[count++] = unit;
    snprintf(part, sizeof part, "%u", (uint8_t)count);
    free(source), free(own);
  }
  if (!linking) return count ? units[0] : 0;
  int32_t status = 0;
  Word linked = !sound ? 0
                       : MAKE(clLinkProgram, context, device_count, devices, W(linking), count,
                              W(units), 0, 0, W(&status));
  while (count) CL(clReleaseProgram, units[--count]);
  free(linking);
  return checked(linked, status);
}

static Word build_replacement(Object *program) {
  const Build *build = &program->program.build;
  char *exact = planned(build->key, "0", "cl");
  program->program.replaced = exact ? build->key : build->source_key;
  free(exact);
  return build_planned(program, program->program.replaced);
}

// The program to make its kernels from in its place, or 0.
Word replacement_for(Object *program) {
  if (!control->replaces || !program || !program->program.build.id) return 0;
  if (!program->program.sought) {
    program->program.replacement = build_replacement(program);
    program->program.sought = true;
  }
  return program->program.replacement;
}

void forget_replacement(Object *program) {
  if (program->program.replacement) CL(clReleaseProgram, program->program.replacement);
  program->program.replacement = 0;
  program->program.sought = false;
}

// Numbers: the dimensions; the old local size and the new, three each and 0 for none; and then the
// index and the new size of each __local argument that changes with it.
char *resizing_for(const Object *kernel) {
  char *exact = planned(kernel->kernel.build.key, kernel->kernel.name, "local");
  return exact ? exact : planned(kernel->kernel.build.source_key, kernel->kernel.name, "local");
}

static void resize_argument(Object *kernel, Word index, Word size) {
  kernel->kernel.arguments[index].size = size;
  CL(clSetKernelArg, kernel->handle, index, size, 0);
}

// False if the launch is still to be made, as the application asked for it.
bool launch_resized(Call *call, Object *kernel) {
  char *at = kernel->kernel.resizing;
  const Word *global = (const Word *)call->arg[4], *asked = (const Word *)call->arg[5];
  if (!at || call->function == F_clEnqueueTask || !global) return false;
  Word plan[7], *old = plan + 1, *local = plan + 4, count = kernel->kernel.count;
  for (int i = 0; i < 7; i++) plan[i] = strtoull(at, &at, 10);
  if (plan[0] != (uint32_t)call->arg[2]) return false;
  for (Word i = 0; i < plan[0]; i++)
    if ((asked ? asked[i] : 0) != old[i] || (local[i] && global[i] % local[i])) return false;

  Argument *arguments = kernel->kernel.arguments,
           *given = copy_of(arguments, count * sizeof *arguments);
  for (Word index, size; index = strtoull(at, &at, 10), size = strtoull(at, &at, 10);)
    if (index < count && arguments[index].form == NO_VALUE) resize_argument(kernel, index, size);
  Call resized = *call;
  resized.arg[5] = local[0] ? W(local) : 0;
  launch_as(&resized, kernel, RESIZED);
  for (Word i = 0; i < count; i++)
    if (arguments[i].size != given[i].size) resize_argument(kernel, i, given[i].size);
  free(given);
  return !resized.status;
}
