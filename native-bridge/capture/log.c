// The log. Each process maps a file of its own, so what it has appended outlasts a crash or a kill.
// A record is its length in four bytes, and then numbers of seven bits a byte. Bytes and texts
// follow their length. The record's length is stored last, so the first 0 ends the log.
#include "capture.h"

Control *control;
char folder[MOST_PATH / 2];

// Windows maps files from multiples of this.
#define GRAIN ((Word)1 << 16)
#define MOST_WINDOW ((Word)1 << 22)
// Left free on the disk, with four times the log's size: the trace is written there afterwards.
#define SPARE ((Word)1 << 20)

static struct {
  Word id, length, from, to;
  uint8_t *window;
} file;

void *grow(void *block, size_t size) {
  block = realloc(block, size ? size : 1);
  if (!block) abort();
  return block;
}

void *copy_of(const void *bytes, size_t size) { return memcpy(grow(NULL, size), bytes, size); }

static void leave_parents_log(void) {
  if (file.window) unmap_file(file.window, file.to - file.from);
  memset(&file, 0, sizeof file);
}

void open_log(void) {
  const char *given = getenv("CLWB_CAPTURE");
  if (!given || strlen(given) >= sizeof folder) return;
  strcpy(folder, given);
  char path[MOST_PATH];
  snprintf(path, sizeof path, "%s/control", folder);
  if (is_file(path)) control = map_file(path, 0, sizeof *control);
  on_fork(leave_parents_log);
}

Word new_id(void) { return ++control->ids; }

// A count that all the processes share.
_Atomic Word *counter(Word key) {
  static _Atomic Word crowded = CROWDED;
  key |= 1;
  for (Word i = 0; i < COUNTERS; i++) {
    Word slot = ((key >> 1) + i) % COUNTERS, found = 0;
    if (atomic_compare_exchange_strong(&control->counters[slot].key, &found, key) || found == key)
      return &control->counters[slot].count;
  }
  return &crowded;
}

static bool end(Word reason) {
  atomic_compare_exchange_strong(&control->ended, &(Word){0}, reason);
  return false;
}

// Takes `more` bytes of the limit, for a file that will be `length` long.
static bool claim(Word more, Word length) {
  if (control->ended) return false;
  if ((control->bytes += more) > control->limit) return end(ENDED_AT_LIMIT);
  return has_room(folder, length, more + 4 * file.length + SPARE) || end(ENDED_BY_DISK);
}

static bool move_window(Word needed) {
  Word ahead = file.length < MOST_WINDOW ? file.length / 4 : MOST_WINDOW;
  Word from = file.length / GRAIN * GRAIN,
       to = ((file.length + needed + ahead) / GRAIN + 1) * GRAIN;
  if (!claim(to - file.to, to)) return false;
  char path[MOST_PATH];
  snprintf(path, sizeof path, "%s/%llu-%llu.log", folder, (unsigned long long)file.id,
           (unsigned long long)process_id());
  uint8_t *window = map_file(path, from, to - from);
  if (!window) return end(ENDED_BY_DISK);
  if (file.window) unmap_file(file.window, file.to - file.from);
  file.window = window, file.from = from, file.to = to;
  return true;
}

static void append(Record *record) {
  Word size = (4 + record->length + 3) & ~(Word)3;
  if (!control->ended && (file.length + size <= file.to || move_window(size))) {
    uint8_t *at = file.window + (file.length - file.from);
    memcpy(at + 4, record->bytes, record->length);
    atomic_store_explicit((_Atomic uint32_t *)at, size, memory_order_release);
    file.length += size;
  }
  if (record->bytes != record->small) free(record->bytes);
}

static void introduce_process(void) {
  file.id = new_id();
  Record record;
  begin(&record, R_PROCESS);
  put(&record, process_id());
  put_text(&record, process_name());
  put(&record, FUNCTION_COUNT);
  for (int i = 0; i < FUNCTION_COUNT; i++) {
    put_text(&record, functions[i].name);
    put_text(&record, functions[i].signature);
  }
  append(&record);
}

void commit(Record *record) {
  lock();
  if (!file.id) introduce_process();
  append(record);
  unlock();
}

void begin(Record *record, RecordType type) {
  record->bytes = record->small;
  record->capacity = sizeof record->small;
  record->bytes[0] = type;
  record->length = 1;
}

static inline uint8_t *room(Record *record, size_t more) {
  if (record->length + more > record->capacity) {
    bool small = record->bytes == record->small;
    record->capacity = 2 * record->length + more;
    record->bytes = grow(small ? NULL : record->bytes, record->capacity);
    if (small) memcpy(record->bytes, record->small, record->length);
  }
  return record->bytes + record->length;
}

void put(Record *record, Word number) {
  uint8_t *at = room(record, 10);
  for (; number > 127; number >>= 7) *at++ = number | 128;
  *at++ = number;
  record->length = at - record->bytes;
}

void put_all(Record *record, const Word *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) put(record, numbers[i]);
}

void put_bytes(Record *record, const void *bytes, size_t length) {
  put(record, length);
  if (length) memcpy(room(record, length), bytes, length);
  record->length += length;
}

void put_text(Record *record, const char *text) {
  put_bytes(record, text, text ? strlen(text) : 0);
}

// As text, since the reader's numbers hold only 53 bits.
void put_key(Record *record, Word key) {
  char text[17];
  snprintf(text, sizeof text, "%016llx", (unsigned long long)key);
  put_text(record, text);
}

void log_numbers(RecordType type, const Word *numbers, size_t count) {
  Record record;
  begin(&record, type);
  put_all(&record, numbers, count);
  commit(&record);
}

static inline Hash mix(Hash hash, Word word) {
  Word low = (hash.low ^ word) * 0x9E3779B97F4A7C15, high = (hash.high + word) * 0xC2B2AE3D27D4EB4F;
  return (Hash){(low ^ low >> 32) + hash.high, high ^ high >> 29};
}

Hash hash_of(Word seed, const void *bytes, size_t length) {
  Hash hash = mix((Hash){seed, ~seed}, length);
  Word word;
  const char *at = bytes;
  for (; length >= 8; length -= 8, at += 8) {
    memcpy(&word, at, 8);
    hash = mix(hash, word);
  }
  word = 0;
  if (length) memcpy(&word, at, length);
  return mix(mix(mix(hash, word), 0), 0);
}

Word key_of(Word seed, const char *text) {
  return hash_of(seed, text, text ? strlen(text) : 0).low;
}

// Under a name that follows from the bytes, so that equal data is stored once.
bool store_data(const void *bytes, Word length, char name[33]) {
  Hash hash = hash_of(0, bytes, length);
  snprintf(name, 33, "%016llx%016llx", (unsigned long long)hash.low, (unsigned long long)hash.high);
  char path[MOST_PATH], partial[MOST_PATH];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  if (is_file(path)) return true;
  if (!claim(length, length)) return false;
  snprintf(partial, sizeof partial, "%s/%llu.partial", folder, (unsigned long long)new_id());
  FILE *out = fopen(partial, "wb");
  bool whole = out && fwrite(bytes, 1, length, out) == length;
  if (out && fclose(out)) whole = false;
  if (!whole || rename(partial, path)) remove(partial);
  return is_file(path) || end(ENDED_BY_DISK);
}

// With a 0 after it, to be freed, or NULL.
char *read_file(const char *path, size_t *length) {
  enum { MOST = 16 << 20 };
  FILE *in = is_file(path) ? fopen(path, "rb") : NULL;
  if (!in) return NULL;
  fseek(in, 0, SEEK_END);
  long size = ftell(in);
  rewind(in);
  char *text = size >= 0 && size <= MOST ? grow(NULL, size + 1) : NULL;
  if (text) text[ *length = fread(text, 1, size, in)] = 0;
  fclose(in);
  return text;
}
