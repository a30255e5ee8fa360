// Launches, and the choice of those that become jobs.
#include "capture.h"

// A launch that the driver refuses leaves the choice to the next, this many times.
#define MOST_REFUSALS 64

static void first_launch(Object *object, Object *queue) {
  Word key = key_of(object->kernel.build.key, object->kernel.name);
  object->kernel.launches = counter(key_of(1, object->kernel.name));
  object->kernel.launches_of_build = counter(key);
  object->kernel.failures_of_build = counter(~key);
  LOG(R_MULTIPLE, object->id,
      INFO(clGetKernelWorkGroupInfo, object->handle, queue->queue.device,
           CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
}

static void put_sizes(Record *record, uint32_t dimensions, Word address) {
  if (!address || dimensions > 3) dimensions = 0;
  put(record, dimensions);
  put_all(record, (const Word *)address, dimensions);
}

static void put_geometry(Record *record, const Call *call) {
  bool task = call->function == F_clEnqueueTask;
  const Word one = 1;
  for (int at = 3; at <= 5; at++)
    put_sizes(record, task ? 1 : call->arg[2], !task ? call->arg[at] : at > 3 ? W(&one) : 0);
}

static void log_pause(Word began) { LOG(R_PAUSE, thread_id(), began, now(), false); }

void launch_as(Call *call, Object *kernel, Sizing sizing) {
  Object *queue = queue_of(call->arg[0]);
  if (queue && !kernel->kernel.launches) first_launch(kernel, queue);
  Word number = queue ? ++*kernel->kernel.launches : 0;
  Word of_build = queue ? ++*kernel->kernel.launches_of_build : 0;
  bool chosen = kernel->kernel.wanted && !control->ended &&
                (control->launch ? number == control->launch : of_build == 1);
  bool copies = chosen && control->with_data;

  // The copies form a chain from the wait list, which also orders them on an out-of-order queue.
  call->id = new_id();
  Call given = *call;
  Word *events = with_stand_ins(call), before = 0;
  int waits = position(call, 'N');
  if (chosen) log_arguments(call, kernel, number, true);
  if (copies) {
    Word began = now();
    before =
        snapshot(call->id, queue, kernel, false, (uint32_t)call->arg[waits], call->arg[waits + 1]);
    log_pause(began);
  }
  if (before) call->arg[waits] = 1, call->arg[waits + 1] = W(&before);

  Record record;
  begin_command(&given, &record, queue, kernel->id);
  put(&record, sizing);
  put_geometry(&record, call);
  Word event = submit(call, &record, queue);
  free(events);
  if (before) CL(clReleaseEvent, before);

  if (call->status) {
    if (!chosen) log_arguments(call, kernel, number, false);
    if (queue) --*kernel->kernel.launches;
    if (queue && (!chosen || ++*kernel->kernel.failures_of_build < MOST_REFUSALS))
      --*kernel->kernel.launches_of_build;
    return;
  }
  control->launches++;
  if (chosen) control->chosen++;
  if (!event) return;
  if (copies) CL(clRetainEvent, event);
  follow(queue, (Pending){.event = event, .id = call->id});
  if (!copies) {
    collect_if_due(call->ended);
    return;
  }
  Word after = snapshot(call->id, queue, kernel, true, 1, W(&event));
  Object *theirs = find(event, EVENT);
  if (after && theirs && theirs->id == call->id && open_user_events) {
    theirs->event.stand_in = after, stand_ins++;
  } else if (after) {
    CL(clReleaseEvent, after);
  }
  CL(clReleaseEvent, event);
  log_pause(call->ended);
}

void launch(Call *call) {
  Object *kernel = find(call->arg[1], KERNEL);
  if (!kernel) enqueue(call);
  else if (!launch_resized(call, kernel)) launch_as(call, kernel, AS_ASKED);
}
