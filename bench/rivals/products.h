// What every SGEMM is timed and checked with, so that all of them are on one clock: the host's.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 9
// A library's product may be several kernels, so no one event times it. A batch hides the enqueuing.
#define BATCH 20

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

// A and B are random, and C is zeros. All are square and row-major.
static void make_matrices(float *host[3], size_t size) {
  for (int i = 0; i < 3; i++) {
    host[i] = calloc(size * size, sizeof(float));
    for (size_t j = 0; i < 2 && j < size * size; j++) host[i][j] = (float)rand() / RAND_MAX;
  }
}

// Prints the seconds that one product takes, a line for each round. Round -1 compiles and warms up.
static void time_products(void (*enqueue)(void), void (*finish)(void)) {
  for (int round = -1; round < ROUNDS; round++) {
    double began = now();
    for (int i = 0; i < BATCH; i++) enqueue();
    finish();
    if (round >= 0) printf("%.9f\n", (now() - began) / BATCH);
  }
}

// Holds one element of each row of C to a sum in doubles. Gives the exit status.
static int check_product(float *const host[3], size_t n) {
  for (size_t row = 0; row < n; row++) {
    size_t column = rand() % n;
    double sum = 0;
    for (size_t k = 0; k < n; k++) sum += (double)host[0][row * n + k] * host[1][k * n + column];
    if (fabs(host[2][row * n + column] - sum) <= 1e-4 * sum) continue;
    fprintf(stderr, "The product is wrong at (%zu, %zu).\n", row, column);
    return 1;
  }
  return 0;
}
