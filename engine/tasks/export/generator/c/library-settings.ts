import type { Library } from '../lines';
import { TIMED_RUNS } from '../settings';

const c = String.raw;

/** The command line, and what `--dump` does. */
export const SETTINGS: Library = {
  settings: c`
static struct {
    const char *device;
    int timed;      // How many runs of the steps are timed.
    long long runs; // With the first, which warms up.
    char dump[8192];
} settings = {NULL, 0, 1, ""};`,

  read_settings: c`
static void read_settings(int argc, char **argv) {
    const char *usage = "Usage: %s [DEVICE] [--time] [--runs COUNT] [--dump FOLDER]";
    for (int a = 1; a < argc; a++) {
        if (strcmp(argv[a], "--time") == 0) {
            if (!settings.timed) settings.timed = ${TIMED_RUNS.usual};
        } else if (strcmp(argv[a], "--runs") == 0 && a + 1 < argc) {
            char *end;
            long count = strtol(argv[++a], &end, 10);
            if (*end || count < 1 || count > ${TIMED_RUNS.most}) FAIL("--runs takes a count from 1 to ${TIMED_RUNS.most}.");
            settings.timed = count;
        } else if (strcmp(argv[a], "--dump") == 0 && a + 1 < argc) {
            // The program may leave the working directory, to find its kernels.
            char here[4096] = "";
            const char *folder = argv[++a];
            if (*folder != '/' && !getcwd(here, sizeof here)) FAIL("Can't find %s.", folder);
            mkdir(folder, 0777);
            int length = snprintf(settings.dump, sizeof settings.dump, "%s/%s/", here, folder);
            if (length >= (int)sizeof settings.dump || access(settings.dump, W_OK) != 0) {
                FAIL("Can't write to the folder %s.", folder);
            }
        } else if (argv[a][0] == '-' || settings.device) {
            FAIL(usage, argv[0]);
        } else {
            settings.device = argv[a];
        }
    }
    settings.runs = settings.timed + 1;
}`,

  dump: c`
static void dump(const char *name, const void *array, size_t bytes) {
    if (!*settings.dump) return;
    char *path = strcat(strcpy(allocate(sizeof settings.dump + 128, 1), settings.dump), name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(array, 1, bytes, file) != bytes || fclose(file) != 0) {
        FAIL("Can't write %s.", path);
    }
    printf("Wrote %s, %zu bytes.\n", name, bytes);
    free(path);
}`,
};
