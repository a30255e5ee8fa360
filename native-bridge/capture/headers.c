// Records the headers that a source names, as they are at its build: an application may write them
// just before, and remove them after. It looks in every folder, and leaves the choice to the
// reader, which also seeks those whose names come from macros.
#include "capture.h"

#define MOST_FOLDERS 64
#define MOST_HEADERS 1024

typedef struct {
  Word build, key;
  const char *folders[MOST_FOLDERS];
  int folder_count, header_count;
  Word seen[MOST_HEADERS];
} Search;

static void scan(Search *search, const char *text, const char *from);

static void try_file(Search *search, const char *folder, int folder_length, const char *name,
                     int length) {
  char path[MOST_PATH];
  bool absolute = name[0] == '/' || (length > 1 && name[1] == ':');
  if (absolute) snprintf(path, sizeof path, "%.*s", length, name);
  else snprintf(path, sizeof path, "%.*s/%.*s", folder_length, folder, length, name);
  size_t size;
  char *text = search->header_count < MOST_HEADERS ? read_file(path, &size) : NULL;
  if (!text) return;
  // By contents, since a header that includes itself through ".." has endless paths.
  Word key = hash_of(hash_of(0, name, length).low, text, size).low;
  int i = 0;
  while (i < search->header_count && search->seen[i] != key) i++;
  if (i == search->header_count) {
    search->seen[search->header_count++] = key;
    search->key += key;
    Record record;
    begin(&record, R_HEADER);
    put(&record, search->build);
    put_text(&record, path);
    put_bytes(&record, text, size);
    commit(&record);
    scan(search, text, path);
  }
  free(text);
}

static void scan(Search *search, const char *text, const char *from) {
  for (const char *at = text; (at = strchr(at, '#'));) {
    at += 1 + strspn(at + 1, " \t");
    if (strncmp(at, "include", 7)) continue;
    at += 7 + strspn(at + 7, " \t");
    if (*at != '"' && *at != '<') continue;
    int length = strcspn(++at, "\">\r\n");
    if (from)
      try_file(search, from, strrchr(from, '/') ? strrchr(from, '/') - from : 0, at, length);
    for (int i = 0; i < search->folder_count; i++)
      try_file(search, search->folders[i], strlen(search->folders[i]), at, length);
  }
}

// Cuts the next word out of the options, without its quotes.
static char *next_word(char **rest) {
  char *word = *rest + strspn(*rest, " \t\r\n"), *in = word, *out = word;
  if (!*word) return NULL;
  for (bool quoted = false; *in && (quoted || !strchr(" \t\r\n", *in)); in++)
    if (*in == '"') quoted = !quoted;
    else *out++ = *in;
  *rest = in + (*in != 0);
  *out = 0;
  return word;
}

// Gives a key of their contents.
Word log_headers(Word build, const char *source, const char *options) {
  Search *search = memset(grow(NULL, sizeof *search), 0, sizeof *search);
  search->build = build;
  char *words = copy_of(options, strlen(options) + 1), *rest = words;
  for (char *word; search->folder_count < MOST_FOLDERS - 1 && (word = next_word(&rest));)
    if (!strncmp(word, "-I", 2) && (word = word[2] ? word + 2 : next_word(&rest)))
      search->folders[search->folder_count++] = word;
  search->folders[search->folder_count++] = ".";
  scan(search, source, NULL);
  Word key = search->key;
  free(words), free(search);
  return key;
}
