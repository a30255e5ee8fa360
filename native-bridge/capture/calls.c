// What every call has in common: forwarding it, its span on the host, and its failure.
#include "capture.h"

int position(const Call *call, char letter) {
  const char *signature = functions[call->function].signature, *found = strchr(signature, letter);
  return found ? (int)(found - signature) : -1;
}

Kind kind_of(char letter) {
  static const char letters[] = " CQMSPKV";
  const char *found = strchr(letters, letter);
  return found ? (Kind)(found - letters) : NONE;
}

// Takes the status even where the application does not ask for it.
void forward(Call *call) {
  int at = position(call, '!');
  if (at < 0) {
    call->result = invoke(call->function, call->arg);
    call->status = position(call, '?') < 0 ? (int32_t)call->result : 0;
    return;
  }
  int32_t *theirs = (int32_t *)call->arg[at];
  call->arg[at] = W(&call->status);
  call->result = invoke(call->function, call->arg);
  call->arg[at] = W(theirs);
  if (theirs) *theirs = call->status;
}

Word info(int function, Word arg[MOST_WORDS], int given) {
  Word value = 0;
  arg[given] = sizeof value, arg[given + 1] = W(&value);
  return (int32_t)invoke(function, arg) ? 0 : value;
}

void *long_info(int function, Word arg[MOST_WORDS], int given) {
  Word size = 0;
  arg[given + 2] = W(&size);
  if ((int32_t)invoke(function, arg)) return NULL;
  char *value = memset(grow(NULL, size + 8), 0, size + 8);
  arg[given] = size, arg[given + 1] = W(value);
  if (size) invoke(function, arg);
  return value;
}

// Answers a query ourselves. Its arguments from `at` are the room, the value and the size.
void answer(Call *call, int at, const void *value, Word size) {
  const Word *arg = call->arg + at;
  call->result = call->status = arg[1] && arg[0] < size ? CL_INVALID_VALUE : 0;
  if (call->status) return;
  if (arg[1] && size) memcpy((void *)arg[1], value, size);
  if (arg[2]) *(Word *)arg[2] = size;
}

static void put_words(Record *record, Word address, int count) {
  for (int i = 0; i < count; i++) put(record, address ? ((const Word *)address)[i] : 0);
}

void log_failure(const Call *call) {
  control->failures++;
  Record record;
  begin(&record, R_FAILURE);
  PUT(&record, call->id, call->function, (uint32_t)-call->status);
  const Word *arg = call->arg;
  for (const char *letter = functions[call->function].signature; *letter; letter++, arg++) {
    if (kind_of(*letter)) put(&record, id_of(*arg, kind_of(*letter)));
    else if (strchr("OZ", *letter)) put(&record, *arg);
    else if (strchr("iNp", *letter)) put(&record, (uint32_t)*arg);
    else if (strchr("oRGr", *letter)) put_words(&record, *arg, *letter == 'r' ? 2 : 3);
    else if (*letter == 't') put_text(&record, (const char *)*arg);
  }
  commit(&record);
}

// The record is committed before the call is forwarded, so a call that crashes is in the log.
void begin_call(Call *call, Record *record) {
  if (!call->id) call->id = new_id();
  begin(record, R_CALL);
  PUT(record, call->id, call->function, thread_id(), now());
}

void end_call(Call *call) {
  call->ended = now();
  if (call->status) log_failure(call);
  LOG(R_RETURN, call->id, call->status != 0, call->ended);
}

// For what is too frequent and too quick to have a span.
void plain(Call *call) {
  static _Atomic bool seen;
  // A log with no call in it says that OpenCL was asked, and never used.
  if (!seen && !atomic_exchange(&seen, true)) LOG(R_GONE, 0);
  forward(call);
  if (call->status) log_failure(call);
}

void timed(Call *call) {
  Record record;
  begin_call(call, &record);
  int at = position(call, 'P');
  if (at < 0) at = position(call, 'V');
  put(&record, at < 0 ? 0 : id_of(call->arg[at], kind_of(functions[call->function].signature[at])));
  commit(&record);
  forward(call);
  end_call(call);
}
