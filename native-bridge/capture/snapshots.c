// What a job needs of a launch: its arguments, and its memory before and after.
#include "capture.h"

typedef struct {
  Word type, size;
  // Of an image.
  Word format, pixel, row_pitch, region[3];
} Memory;

static Memory memory_of(const Object *object) {
  if (object->kind == SVM) return (Memory){.size = object->memory.size};
  Word handle = object->handle;
  Memory memory = {.type = INFO(clGetMemObjectInfo, handle, CL_MEM_TYPE),
                   .size = object->memory.size};
  if (memory.type == CL_MEM_OBJECT_BUFFER || memory.type == CL_MEM_OBJECT_PIPE) return memory;
  memory.format = INFO(clGetImageInfo, handle, CL_IMAGE_FORMAT);
  memory.pixel = INFO(clGetImageInfo, handle, CL_IMAGE_ELEMENT_SIZE);
  memory.row_pitch = INFO(clGetImageInfo, handle, CL_IMAGE_ROW_PITCH);
  Word *region = memory.region, layers = INFO(clGetImageInfo, handle, CL_IMAGE_ARRAY_SIZE);
  region[0] = INFO(clGetImageInfo, handle, CL_IMAGE_WIDTH);
  region[1] = memory.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? layers
              : memory.type > CL_MEM_OBJECT_IMAGE2D_ARRAY
                  ? 1
                  : INFO(clGetImageInfo, handle, CL_IMAGE_HEIGHT);
  region[2] = memory.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? layers
              : memory.type == CL_MEM_OBJECT_IMAGE3D ? INFO(clGetImageInfo, handle, CL_IMAGE_DEPTH)
                                                     : 1;
  memory.size = memory.pixel * region[0] * region[1] * region[2];
  return memory;
}

static void put_argument(Record *record, const Argument *argument) {
  Object *object = object_in(argument);
  PUT(record, argument->form, argument->size, argument->id, object ? object->kind : NONE);
  put_bytes(record, argument->value, argument->value ? argument->size : 0);
  if (object && object->kind == SAMPLER)
    for (Word property = CL_SAMPLER_NORMALIZED_COORDS; property <= CL_SAMPLER_FILTER_MODE;
         property++)
      put(record, INFO(clGetSamplerInfo, object->handle, property));
  if (!object || (object->kind != MEMORY && object->kind != SVM)) return;
  Memory memory = memory_of(object);
  Word offset = object->kind == SVM ? *(Word *)argument->value - object->handle : 0;
  PUT(record, object->memory.root, object->memory.origin, offset, memory.type, memory.size,
      (uint32_t)memory.format, memory.format >> 32, memory.row_pitch);
  put_all(record, memory.region, 3);
}

void log_arguments(const Call *call, const Object *kernel, Word number, bool chosen) {
  Record record;
  begin(&record, R_ARGUMENTS);
  PUT(&record, call->id, number, chosen, kernel->kernel.follows_pointers, kernel->kernel.count);
  for (Word i = 0; i < kernel->kernel.count; i++)
    put_argument(&record, &kernel->kernel.arguments[i]);
  commit(&record);
}

// Gives the read's event, or 0.
static Word read_memory(Word queue, const Object *object, Memory memory, void *data, Word waits,
                        Word list) {
  Word event = 0, handle = object->handle, origin[3] = {0}, size = memory.size;
  bool buffer = memory.type == CL_MEM_OBJECT_BUFFER;
  int32_t status;
  if (object->kind == SVM) {
    status = CL(clEnqueueSVMMemcpy, queue, 0, W(data), handle, size, waits, list, W(&event));
  } else if (INFO(clGetMemObjectInfo, handle, CL_MEM_FLAGS) &
             (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) {
    Word context = INFO(clGetMemObjectInfo, handle, CL_MEM_CONTEXT), copied = 0;
    Word copy = MAKE(clCreateBuffer, context, 0, size, 0, 0);
    if (!copy) return 0;
    status = buffer
                 ? CL(clEnqueueCopyBuffer, queue, handle, copy, 0, 0, size, waits, list, W(&copied))
                 : CL(clEnqueueCopyImageToBuffer, queue, handle, copy, W(origin), W(memory.region),
                      0, waits, list, W(&copied));
    if (!status) {
      status = CL(clEnqueueReadBuffer, queue, copy, 0, 0, size, W(data), 1, W(&copied), W(&event));
      CL(clReleaseEvent, copied);
    }
    CL(clReleaseMemObject, copy);
  } else if (buffer) {
    status = CL(clEnqueueReadBuffer, queue, handle, 0, 0, size, W(data), waits, list, W(&event));
  } else {
    status = CL(clEnqueueReadImage, queue, handle, 0, W(origin), W(memory.region), 0, 0, W(data),
                waits, list, W(&event));
  }
  return status ? 0 : event;
}

Word snapshot(Word launch, Object *queue, Object *kernel, bool after, Word waits, Word wait_list) {
  Word last = 0;
  const Argument *arguments = kernel->kernel.arguments;
  for (Word i = 0; i < kernel->kernel.count && !control->ended; i++) {
    Object *object = object_in(&arguments[i]);
    if (!object || (object->kind != MEMORY && object->kind != SVM)) continue;
    Word first = 0;
    while (arguments[first].id != object->id) first++;
    Memory memory = memory_of(object);
    void *data = first == i && memory.type != CL_MEM_OBJECT_PIPE ? malloc(memory.size) : NULL;
    if (!data) continue;
    Word event = read_memory(queue->handle, object, memory, data, last ? 1 : waits,
                             last ? W(&last) : wait_list);
    if (!event) {
      free(data);
      continue;
    }
    if (last) CL(clReleaseEvent, last);
    CL(clRetainEvent, last = event);
    follow(queue, (Pending){.event = event,
                            .id = launch,
                            .data = data,
                            .size = memory.size,
                            .object = object->id,
                            .after = after});
    // A user event might hold the copy back until the application has had its call returned.
    if (open_user_events) continue;
    CL(clWaitForEvents, 1, W(&last));
    collect_all();
  }
  if (last) CL(clFlush, queue->handle);
  return last;
}
