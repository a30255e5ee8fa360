// Kernels, and the arguments that each holds.
#include "capture.h"

static Object *adopt_kernel(Word handle, Word id, int function, Build build, Word replaced) {
  LOG(R_OBJECT, id, KERNEL, function, 0);
  Object *object = adopt(handle, KERNEL, id);
  char *name = LONG_INFO(clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME);
  object->kernel.name = name = name ? name : copy_of("", 1);
  object->kernel.build = build, object->kernel.replaced = replaced;
  object->kernel.count = INFO(clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS);
  size_t size = object->kernel.count * sizeof(Argument);
  object->kernel.arguments = memset(grow(NULL, size), 0, size);
  object->kernel.wanted = !*control->kernel || !strcmp(control->kernel, name);
  object->kernel.resizing = resizing_for(object);
  Record record;
  begin(&record, R_KERNEL);
  PUT(&record, id, build.id, replaced != 0);
  if (replaced) put_key(&record, replaced);
  put_text(&record, name);
  commit(&record);
  return object;
}

// Gives the application its kernel, or the edited one if that has the same number of arguments.
static Word take_kernel(Word handle, Word id, const Call *call) {
  Object *program = find(call->arg[0], PROGRAM);
  Word edited = replacement_for(program), other = 0;
  char *name = edited ? LONG_INFO(clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME) : NULL;
  if (name) other = MAKE(clCreateKernel, edited, W(name), 0);
  free(name);
  bool fits = other && INFO(clGetKernelInfo, other, CL_KERNEL_NUM_ARGS) ==
                           INFO(clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS);
  if (other) CL(clReleaseKernel, fits ? handle : other);
  if (fits) handle = other;
  adopt_kernel(handle, id, call->function, program ? program->program.build : (Build){0},
               fits ? program->program.replaced : 0);
  return handle;
}

void create_kernel(Call *call) {
  timed(call);
  if (call->result) call->result = take_kernel(call->result, call->id, call);
}

void create_kernels(Call *call) {
  uint32_t count = 0, *theirs = (uint32_t *)call->arg[3];
  call->arg[3] = W(&count);
  timed(call);
  if (call->status) return;
  if (theirs) *theirs = count;
  Word *kernels = (Word *)call->arg[2];
  for (uint32_t i = 0; kernels && i < count; i++)
    kernels[i] = take_kernel(kernels[i], new_id(), call);
}

void clone_kernel(Call *call) {
  timed(call);
  Object *original = find(call->arg[0], KERNEL);
  if (!call->result || !original) return;
  Object *clone = adopt_kernel(call->result, call->id, call->function, original->kernel.build,
                               original->kernel.replaced);
  clone->kernel.follows_pointers = original->kernel.follows_pointers;
  for (Word i = 0; i < clone->kernel.count && i < original->kernel.count; i++) {
    Argument argument = original->kernel.arguments[i];
    argument.value = argument.form == VALUE || argument.form == POINTER
                         ? copy_of(argument.value, argument.size)
                         : NULL;
    clone->kernel.arguments[i] = argument;
  }
}

void forget_kernel(Object *object) {
  for (Word i = 0; i < object->kernel.count; i++) free(object->kernel.arguments[i].value);
  free(object->kernel.arguments), free(object->kernel.name), free(object->kernel.resizing);
}

static Object *named_by(const Argument *argument) {
  if (!argument->value || argument->size != sizeof(Word)) return NULL;
  Word value = *(const Word *)argument->value;
  return argument->form == POINTER ? svm_holding(value) : find(value, NONE);
}

// The object that an argument was set to, unless that has been released since.
Object *object_in(const Argument *argument) {
  Object *object = named_by(argument);
  return object && object->id == argument->id ? object : NULL;
}

// Nothing is logged: a launch that needs its arguments tells them all.
void set_argument(Call *call) {
  plain(call);
  Object *kernel = call->status ? NULL : find(call->arg[0], KERNEL);
  if (!kernel || (uint32_t)call->arg[1] >= kernel->kernel.count) return;
  Argument *argument = &kernel->kernel.arguments[(uint32_t)call->arg[1]];
  bool pointer = call->function == F_clSetKernelArgSVMPointer;
  const void *value = pointer ? &call->arg[2] : (const void *)call->arg[3];
  Word size = pointer ? sizeof(Word) : call->arg[2];
  if (!value) free(argument->value), argument->value = NULL;
  else if (!argument->value || size != argument->size)
    argument->value = grow(argument->value, size);
  if (value) memcpy(argument->value, value, size);
  argument->form = pointer ? POINTER : value ? VALUE : NO_VALUE;
  argument->size = size;
  Object *object = named_by(argument);
  argument->id = object ? object->id : 0;
}

void set_exec_info(Call *call) {
  plain(call);
  Object *kernel = call->status ? NULL : find(call->arg[0], KERNEL);
  if (kernel && (uint32_t)call->arg[1] == CL_KERNEL_EXEC_INFO_SVM_PTRS)
    kernel->kernel.follows_pointers = true;
}
