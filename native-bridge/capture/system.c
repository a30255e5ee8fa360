// All that differs between Linux and Windows.
#include "capture.h"

#ifdef _WIN32
// Windows has a type of this name.
#define CONTEXT THREAD_CONTEXT
#include <windows.h>

static SRWLOCK guard = SRWLOCK_INIT;
void lock(void) { AcquireSRWLockExclusive(&guard); }
void unlock(void) { ReleaseSRWLockExclusive(&guard); }

Word now(void) {
  LARGE_INTEGER ticks, rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  Word seconds = ticks.QuadPart / rate.QuadPart, rest = ticks.QuadPart % rate.QuadPart;
  return seconds * 1000000000 + rest * 1000000000 / rate.QuadPart;
}

Word process_id(void) { return GetCurrentProcessId(); }
Word thread_id(void) { return GetCurrentThreadId(); }

const char *process_name(void) {
  static char path[MOST_PATH];
  GetModuleFileNameA(NULL, path, sizeof path);
  return strrchr(path, '\\') ? strrchr(path, '\\') + 1 : path;
}

const char *working_folder(char path[MOST_PATH]) {
  return GetCurrentDirectoryA(MOST_PATH, path) ? path : "";
}

bool is_file(const char *path) { return !(GetFileAttributesA(path) & FILE_ATTRIBUTE_DIRECTORY); }

bool has_room(const char *folder, Word length, Word needed) {
  (void)length;
  ULARGE_INTEGER available;
  return !GetDiskFreeSpaceExA(folder, &available, NULL, NULL) || available.QuadPart >= needed;
}

void *map_file(const char *path, Word offset, Word length) {
  DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file =
      CreateFileA(path, GENERIC_READ | GENERIC_WRITE, sharing, NULL, OPEN_ALWAYS, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) return NULL;
  Word end = offset + length;
  HANDLE mapping = CreateFileMappingA(file, NULL, PAGE_READWRITE, end >> 32, (DWORD)end, NULL);
  CloseHandle(file);
  if (!mapping) return NULL;
  void *start = MapViewOfFile(mapping, FILE_MAP_WRITE, offset >> 32, (DWORD)offset, length);
  CloseHandle(mapping);
  return start;
}

void unmap_file(void *start, Word length) {
  (void)length;
  UnmapViewOfFile(start);
}

void on_fork(void (*in_child)(void)) { (void)in_child; }

// Windows ends the driver's threads before it tells a library, so a call then could wait for ever.
void on_leaving(void (*action)(void)) { (void)action; }

#else
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
void lock(void) { pthread_mutex_lock(&guard); }
void unlock(void) { pthread_mutex_unlock(&guard); }

Word now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * (Word)1000000000 + time.tv_nsec;
}

static _Thread_local Word thread;

Word process_id(void) { return getpid(); }
Word thread_id(void) { return thread ? thread : (thread = syscall(SYS_gettid)); }
const char *process_name(void) { return program_invocation_short_name; }
const char *working_folder(char path[MOST_PATH]) { return getcwd(path, MOST_PATH) ? path : ""; }

bool is_file(const char *path) {
  struct stat found;
  return !stat(path, &found) && S_ISREG(found.st_mode);
}

bool has_room(const char *folder, Word length, Word needed) {
  // A write past this limit would end the application with SIGXFSZ.
  struct rlimit limit;
  if (!getrlimit(RLIMIT_FSIZE, &limit) && length > limit.rlim_cur) return false;
  struct statvfs disk;
  return statvfs(folder, &disk) || !disk.f_blocks || disk.f_bavail * (Word)disk.f_frsize >= needed;
}

void *map_file(const char *path, Word offset, Word length) {
  // Not kept open: an application may close every descriptor, and reuse the number.
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return NULL;
  // With its blocks taken now, a full disk is an error here and no SIGBUS later.
  int error;
  do error = posix_fallocate(file, offset, length);
  while (error == EINTR);
  void *start =
      error ? MAP_FAILED : mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset);
  close(file);
  return start == MAP_FAILED ? NULL : start;
}

void unmap_file(void *start, Word length) { munmap(start, length); }

static void after_fork(void) {
  thread = 0;
  unlock();
}

void on_fork(void (*in_child)(void)) {
  static bool guarded;
  if (!guarded) pthread_atfork(lock, unlock, after_fork);
  guarded = true;
  pthread_atfork(NULL, NULL, in_child);
}

void on_leaving(void (*action)(void)) { atexit(action); }
#endif
