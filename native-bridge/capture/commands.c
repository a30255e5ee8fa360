// Commands: each gets an event, whose times are collected once it has ended. Nothing here waits.
#include "capture.h"

// How often an application that never waits has its commands collected, in nanoseconds.
#define COLLECT_EVERY 1000000
// Collecting for longer than this is a span on the timeline, or it would pass for the application's.
#define NOTED_COLLECTING 5000

_Atomic int open_user_events, stand_ins;
static Object *busy_queues;
static _Atomic bool collecting;
static _Atomic Word collected_at;

static bool settle(Pending *pending) {
  int32_t status = 1;
  CL(clGetEventInfo, pending->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, W(&status),
     0);
  if (status > 0) return false;
  if (pending->data) {
    char name[33];
    if (!status && store_data(pending->data, pending->size, name)) {
      Record record;
      begin(&record, R_DATA);
      PUT(&record, pending->id, pending->object, pending->after);
      put_text(&record, name);
      commit(&record);
    }
    free(pending->data);
  } else {
    Word times[4] = {0};
    for (int i = 0; i < 4 && !status; i++)
      times[i] = INFO(clGetEventProfilingInfo, pending->event, CL_PROFILING_COMMAND_QUEUED + i);
    // Some drivers leave out the first two.
    for (int i = 1; i >= 0; i--)
      if (!times[i] || times[i] > times[i + 1]) times[i] = times[i + 1];
    if (times[3] < times[2]) memset(times, 0, sizeof times);
    LOG(R_TIMES, pending->id, (uint32_t)-status, times[0] >> 32, (uint32_t)times[0],
        times[1] - times[0], times[2] - times[1], times[3] - times[2]);
  }
  CL(clReleaseEvent, pending->event);
  return true;
}

// The lock is never held over a call to the driver, whose threads may be calling back into us.
static void collect_queue(Object *queue, bool thorough) {
  lock();
  Pending *rest = queue->queue.first, *last = queue->queue.last, **link = &rest, *kept = NULL;
  queue->queue.first = queue->queue.last = NULL;
  unlock();
  while (*link) {
    Pending *pending = *link;
    if (settle(pending)) {
      *link = pending->next;
      free(pending);
    } else if (thorough) {
      kept = pending, link = &pending->next;
    } else {
      kept = last;
      break;
    }
  }
  if (!rest) return;
  lock();
  kept->next = queue->queue.first;
  if (!kept->next) queue->queue.last = kept;
  queue->queue.first = rest;
  unlock();
}

static void collect_queues(bool thorough) {
  if (atomic_exchange(&collecting, true)) return;
  Word began = now();
  lock();
  for (Object **link = &busy_queues, *queue; (queue = *link);) {
    unlock();
    collect_queue(queue, thorough);
    lock();
    if (queue->queue.first) {
      link = &queue->queue.next_busy;
      continue;
    }
    // Other queues may have been put before it meanwhile.
    while (*link != queue) link = &(*link)->queue.next_busy;
    *link = queue->queue.next_busy;
    queue->queue.busy = false;
  }
  unlock();
  Word ended = collected_at = now();
  if (ended - began > NOTED_COLLECTING) LOG(R_PAUSE, thread_id(), began, ended, true);
  collecting = false;
}

void collect(void) { collect_queues(false); }
void collect_all(void) { collect_queues(true); }

// A child leaves its parent's commands to the parent.
static void forget_commands(void) {
  for (Object *queue = busy_queues; queue; queue = queue->queue.next_busy)
    queue->queue.first = queue->queue.last = NULL, queue->queue.busy = false;
  busy_queues = NULL;
  collecting = false;
}

void watch_commands(void) { on_fork(forget_commands); }

// Takes over one reference to the event.
void follow(Object *queue, Pending given) {
  // Only now, so that it runs before whatever the driver has arranged for its own end.
  static _Atomic bool arranged;
  if (!arranged && !atomic_exchange(&arranged, true)) on_leaving(collect_all);
  Pending *pending = copy_of(&given, sizeof given);
  lock();
  *(queue->queue.last ? &queue->queue.last->next : &queue->queue.first) = pending;
  queue->queue.last = pending;
  if (!queue->queue.busy) queue->queue.next_busy = busy_queues, busy_queues = queue;
  queue->queue.busy = true;
  unlock();
}

// Makes a call wait for the copies of a launch's outputs too. Gives what to free afterwards.
Word *with_stand_ins(Call *call) {
  int at = stand_ins ? position(call, 'N') : -1;
  if (at < 0 || !call->arg[at + 1]) return NULL;
  uint32_t count = call->arg[at];
  Word *events = copy_of((Word *)call->arg[at + 1], count * sizeof(Word));
  for (uint32_t i = 0; i < count; i++) {
    Object *event = find(events[i], EVENT);
    if (event && event->event.stand_in) events[i] = event->event.stand_in;
  }
  call->arg[at + 1] = W(events);
  return events;
}

Word submit(Call *call, Record *record, Object *queue) {
  commit(record);
  int at = position(call, 'E');
  Word *theirs = (Word *)call->arg[at], event = 0;
  bool adds_event = !theirs && queue && !control->ended && call->function != F_clEnqueueMarker;
  if (adds_event) call->arg[at] = W(&event);
  forward(call);
  call->arg[at] = W(theirs);
  end_call(call);
  if (call->status || !queue) return 0;
  if (theirs) {
    LOG(R_OBJECT, call->id, EVENT, call->function, 0);
    adopt(event = *theirs, EVENT, call->id)->event.unprofiled = queue->queue.unprofiled;
    CL(clRetainEvent, event);
  }
  return event;
}

static Word bytes_of(const Call *call) {
  int at = position(call, 'Z');
  if (at >= 0) return call->arg[at];
  bool pixels = (at = position(call, 'R')) < 0;
  if (pixels) at = position(call, 'G');
  const Word *region = at < 0 ? NULL : (const Word *)call->arg[at];
  if (!region) return 0;
  Word image = call->arg[call->function == F_clEnqueueCopyBufferToImage ? 2 : 1];
  Word unit = !pixels               ? 1
              : find(image, MEMORY) ? INFO(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE)
                                    : 0;
  return region[0] * region[1] * region[2] * unit;
}

void begin_command(Call *call, Record *record, Object *queue, Word subject) {
  int at = position(call, 'N');
  const Word *events = at < 0 ? NULL : (const Word *)call->arg[at + 1];
  uint32_t count = events ? call->arg[at] : 0;
  begin_call(call, record);
  PUT(record, subject, queue ? queue->id : 0, count);
  for (uint32_t i = 0; i < count; i++) put(record, id_of(events[i], EVENT));
}

void collect_if_due(Word time) {
  if ((int64_t)(time - collected_at) > COLLECT_EVERY) collect();
}

void enqueue(Call *call) {
  Object *queue = queue_of(call->arg[0]);
  int at = position(call, 'B');
  bool blocks = at >= 0 && (uint32_t)call->arg[at];
  Word bytes = bytes_of(call);
  Record record;
  begin_command(call, &record, queue, position(call, 'M') < 0 ? 0 : id_of(call->arg[1], MEMORY));
  PUT(&record, bytes, blocks);
  Word *events = with_stand_ins(call);
  Word event = submit(call, &record, queue);
  free(events);
  if (event) follow(queue, (Pending){.event = event, .id = call->id});
  if (blocks) collect();
  else collect_if_due(call->ended);
}

void await(Call *call) {
  // If the wait never ends, the log should tell which commands did.
  collect_if_due(now());
  Word *events = with_stand_ins(call);
  timed(call);
  free(events);
  collect();
}

void create_user_event(Call *call) {
  timed(call);
  Object *event = made(call, 0);
  if (event) event->event.open = true, open_user_events++;
}

void set_user_event(Call *call) {
  // A callback may release the event before the call returns.
  Object *event = find(call->arg[0], EVENT);
  bool closes = event && event->event.open && (int32_t)call->arg[1] <= 0;
  if (closes) event->event.open = false;
  timed(call);
  if (closes) open_user_events--;
}
