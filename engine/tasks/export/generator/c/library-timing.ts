import type { Library } from '../lines';

const c = String.raw;

/** What `--time` does. */
export const TIMING: Library = {
  Timer: c`
// The launches of one kernel.
typedef struct Timer {
    const char *kernel;
    cl_event *events; // Of the run that is under way.
    size_t count, room, launches;
    double *times; // For each run, the mean of its launches in nanoseconds.
    int runs;
    struct Timer *next;
} Timer;`,

  timers: c`
static Timer *timers;`,

  event_to_time: c`
// Where a launch leaves its event, if it is to be timed.
static cl_event *event_to_time(const char *kernel) {
    if (!settings.timed) return NULL;
    Timer **link = &timers;
    while (*link && strcmp((*link)->kernel, kernel) != 0) link = &(*link)->next;
    if (!*link) {
        *link = allocate(1, sizeof **link);
        (*link)->kernel = kernel;
        (*link)->times = allocate(settings.timed, sizeof(double));
    }
    Timer *timer = *link;
    if (timer->count == timer->room) {
        timer->room = 2 * timer->room + 16;
        timer->events = realloc(timer->events, timer->room * sizeof(cl_event));
        if (!timer->events) FAIL("There is no memory for %zu events.", timer->room);
    }
    return &timer->events[timer->count++];
}`,

  time_event: c`
// For a launch whose event the steps use themselves.
static void time_event(const char *kernel, cl_event event) {
    cl_event *kept = event_to_time(kernel);
    if (kept) CHECK(clRetainEvent(*kept = event));
}`,

  collect_times: c`
// The first run is left out, as a driver may still compile during it.
static void collect_times(long long run) {
    for (Timer *timer = timers; timer; timer = timer->next) {
        double sum = 0;
        for (size_t e = 0; e < timer->count; e++) {
            cl_ulong start, end;
            cl_event event = timer->events[e];
            CHECK(clWaitForEvents(1, &event));
            CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, 8, &start, NULL));
            CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, &end, NULL));
            CHECK(clReleaseEvent(event));
            // No real clock is in its first microsecond, but rusticl's always is.
            sum += start < 1000 || end < start ? NAN : (double)(end - start);
        }
        if (run && timer->count && !isnan(sum)) timer->times[timer->runs++] = sum / timer->count;
        if (timer->count) timer->launches = timer->count;
        timer->count = 0;
    }
}`,

  by_value: c`
static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}`,

  print_times: c`
static void print_times(void) {
    for (Timer *timer = timers; timer; timer = timer->next) {
        const double *times = timer->times;
        int runs = timer->runs;
        if (!runs) {
            printf("%s: the driver gives no usable times.\n", timer->kernel);
            continue;
        }
        qsort(timer->times, runs, sizeof(double), by_value);
        printf("%s: median %.3f us a launch, least %.3f us. Launches: %zu. Runs: %d.\n",
               timer->kernel, (times[(runs - 1) / 2] + times[runs / 2]) / 2000, times[0] / 1000,
               timer->launches, runs);
    }
}`,
};
