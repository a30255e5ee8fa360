// The application's objects, by their handles: making them, and counting its references.
#include "capture.h"

static Object **buckets;
static Word bucket_count, object_count;
static Object *svm_allocations;

static Object **link_to(Word handle) {
  Object **link = &buckets[(handle * 0x9E3779B97F4A7C15 >> 32) & (bucket_count - 1)];
  while (*link && (*link)->handle != handle) link = &(*link)->next;
  return link;
}

static void widen(void) {
  Object **old = buckets;
  Word old_count = bucket_count;
  bucket_count = old_count ? 2 * old_count : 1024;
  buckets = memset(grow(NULL, bucket_count * sizeof *buckets), 0, bucket_count * sizeof *buckets);
  for (Word i = 0; i < old_count; i++)
    for (Object *object = old[i], *next; object; object = next) {
      next = object->next;
      object->next = NULL;
      *link_to(object->handle) = object;
    }
  free(old);
}

// An earlier object at the same address is lost sight of, and not freed: see `drop`.
Object *adopt(Word handle, Kind kind, Word id) {
  Object *object = memset(grow(NULL, sizeof *object), 0, sizeof *object);
  object->handle = handle, object->kind = kind, object->id = id, object->references = 1;
  lock();
  if (object_count >= bucket_count) widen();
  Object **link = link_to(handle);
  if (*link) object->next = (*link)->next;
  else object_count++;
  *link = object;
  unlock();
  return object;
}

// What a call made, or NULL if it failed.
Object *made(Call *call, Word size) {
  if (!call->result) return NULL;
  Kind kind = functions[call->function].makes;
  LOG(R_OBJECT, call->id, kind, call->function, size);
  return adopt(call->result, kind, call->id);
}

// Of any kind, with NONE.
Object *find(Word handle, Kind kind) {
  lock();
  Object *object = buckets && handle ? *link_to(handle) : NULL;
  if (object && kind && object->kind != kind) object = NULL;
  unlock();
  return object;
}

Word id_of(Word handle, Kind kind) {
  Object *object = find(handle, kind);
  return object ? object->id : 0;
}

static void drop(Object *object) {
  LOG(R_GONE, object->id);
  if (object->kind == PROGRAM) forget_replacement(object);
  // An application may ask a kernel for its program again, and a queue may have commands to
  // collect.
  if (object->kind == PROGRAM || object->kind == QUEUE) return;
  lock();
  Object **link = link_to(object->handle);
  if (*link == object) *link = object->next, object_count--;
  for (link = &svm_allocations; object->kind == SVM && *link; link = &(*link)->memory.next_svm)
    if (*link == object) {
      *link = object->memory.next_svm;
      break;
    }
  unlock();
  if (object->kind == KERNEL) forget_kernel(object);
  if (object->kind == EVENT && object->event.stand_in) {
    CL(clReleaseEvent, object->event.stand_in);
    stand_ins--;
  }
  free(object);
}

static Object *subject_of(const Call *call) {
  return find(call->arg[0], kind_of(functions[call->function].signature[0]));
}

void retain(Call *call) {
  plain(call);
  Object *object = call->status ? NULL : subject_of(call);
  if (!object) return;
  lock();
  object->references++;
  unlock();
}

void release(Call *call) {
  // First, since afterwards another thread may be given the same handle.
  Object *object = subject_of(call);
  bool ends_commands = object && (object->kind == QUEUE || object->kind == CONTEXT);
  lock();
  bool last = object && --object->references == 0;
  unlock();
  if (last) drop(object);
  if (last && ends_commands) collect();
  plain(call);
}

void create(Call *call) {
  timed(call);
  made(call, 0);
}

void create_memory(Call *call) {
  timed(call);
  Word size = call->result ? INFO(clGetMemObjectInfo, call->result, CL_MEM_SIZE) : 0;
  Object *object = made(call, size);
  if (!object) return;
  enum { BUFFER_IN_DESCRIPTOR = 8 };
  Word parent = 0, origin = 0;
  if (call->function == F_clCreateSubBuffer) parent = call->arg[0], origin = *(Word *)call->arg[3];
  if (call->function == F_clCreateImage) parent = ((Word *)call->arg[3])[BUFFER_IN_DESCRIPTOR];
  if (call->function == F_clCreateImageWithProperties)
    parent = ((Word *)call->arg[4])[BUFFER_IN_DESCRIPTOR];
  Object *whole = find(parent, MEMORY);
  object->memory.root = whole ? whole->memory.root : object->id;
  object->memory.origin = origin + (whole ? whole->memory.origin : 0);
  object->memory.size = size;
}

void allocate_svm(Call *call) {
  timed(call);
  Object *object = made(call, call->arg[2]);
  if (!object) return;
  object->memory.root = object->id, object->memory.size = call->arg[2];
  lock();
  object->memory.next_svm = svm_allocations;
  svm_allocations = object;
  unlock();
}

void free_svm(Call *call) {
  bool queued = call->function == F_clEnqueueSVMFree;
  const Word *pointers = queued ? (const Word *)call->arg[2] : &call->arg[1];
  for (uint32_t i = 0; pointers && i < (queued ? (uint32_t)call->arg[1] : 1); i++) {
    Object *object = find(pointers[i], SVM);
    if (object) drop(object);
  }
  (queued ? enqueue : plain)(call);
}

Object *svm_holding(Word address) {
  lock();
  Object *object = svm_allocations;
  while (object && address - object->handle >= object->memory.size)
    object = object->memory.next_svm;
  unlock();
  return object;
}
