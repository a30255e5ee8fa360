// Queues. Each is given profiling, and an application that asked for none does not see it.
#include "capture.h"

static Word device_id(Word device) {
  Word id = id_of(device, DEVICE);
  if (id) return id;
  char *name = LONG_INFO(clGetDeviceInfo, device, CL_DEVICE_NAME);
  Word platform = INFO(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  char *platform_name = LONG_INFO(clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  Record record;
  begin(&record, R_DEVICE);
  put(&record, id = new_id());
  put_text(&record, name);
  put_text(&record, platform_name);
  static const Word limits[] = {CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
                                CL_DEVICE_MAX_SAMPLERS, CL_DEVICE_MAX_CONSTANT_ARGS,
                                CL_DEVICE_MAX_PARAMETER_SIZE};
  for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
    put(&record, INFO(clGetDeviceInfo, device, limits[i]));
  commit(&record);
  free(name), free(platform_name);
  adopt(device, DEVICE, id);
  return id;
}

static void describe(Object *queue, Word device) {
  queue->queue.device = device;
  LOG(R_QUEUE, queue->id, device_id(device));
}

void create_queue(Call *call) {
  enum { MOST = 64 };
  bool listed = call->function != F_clCreateCommandQueue;
  const Word given = call->arg[2], *theirs = listed ? (const Word *)given : NULL;
  Word ours[MOST + 3], length = 0, *flags = listed ? NULL : &call->arg[2];
  for (; theirs && theirs[length] && length < MOST; length += 2) {
    ours[length] = theirs[length], ours[length + 1] = theirs[length + 1];
    if (ours[length] == CL_QUEUE_PROPERTIES) flags = &ours[length + 1];
  }
  ours[length] = flags ? 0 : CL_QUEUE_PROPERTIES, ours[length + 1] = ours[length + 2] = 0;
  if (!flags) flags = &ours[length + 1];
  bool unprofiled = !(*flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) && length < MOST;
  if (unprofiled) *flags |= CL_QUEUE_PROFILING_ENABLE;
  if (unprofiled && listed) call->arg[2] = W(ours);

  timed(call);
  Object *queue = made(call, 0);
  if (!queue) return;
  describe(queue, call->arg[1]);
  queue->queue.unprofiled = unprofiled;
  queue->queue.property_bytes = theirs ? (length + 1) * sizeof(Word) : 0;
  if (theirs) queue->queue.properties = copy_of(theirs, queue->queue.property_bytes);
}

// Also of one that an extension made behind our back. NULL for a handle that is no queue.
Object *queue_of(Word handle) {
  Object *queue = find(handle, QUEUE);
  Word device = queue || !handle ? 0 : INFO(clGetCommandQueueInfo, handle, CL_QUEUE_DEVICE);
  if (device) describe(queue = adopt(handle, QUEUE, new_id()), device);
  return queue;
}

void queue_info(Call *call) {
  Object *queue = find(call->arg[0], QUEUE);
  bool hides = queue && queue->queue.unprofiled;
  uint32_t property = call->arg[1];
  if (hides && property == CL_QUEUE_PROPERTIES_ARRAY &&
      !CL(clGetCommandQueueInfo, call->arg[0], property, 0, 0, W(&(Word){0}))) {
    answer(call, 2, queue->queue.properties, queue->queue.property_bytes);
    return;
  }
  plain(call);
  if (hides && property == CL_QUEUE_PROPERTIES && !call->status && call->arg[3])
    *(Word *)call->arg[3] &= ~(Word)CL_QUEUE_PROFILING_ENABLE;
}

void profiling_info(Call *call) {
  Object *event = find(call->arg[0], EVENT);
  if (event && event->event.unprofiled) {
    call->result = call->status = CL_PROFILING_INFO_NOT_AVAILABLE;
    log_failure(call);
  } else {
    plain(call);
  }
}
