// What every SGEMM is timed and checked with, so that all of them are on one clock: the host's.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 9
#define WARM_UP_SECONDS 0.1
// A library's product may be several kernels, so no one event times it. A batch hides the enqueuing.
#define BATCH 20

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

// A is m x k, B is k x n and C is m x n. All are row-major.
typedef struct {
  size_t m, n, k, bytes[3];
  float *host[3];
} Product;

// Takes MxNxK. A and B are random, and C is zeros.
static Product make_product(const char *shape) {
  Product p;
  if (sscanf(shape, "%zux%zux%zu", &p.m, &p.n, &p.k) != 3) exit(2);
  size_t counts[] = {p.m * p.k, p.k * p.n, p.m * p.n};
  for (int i = 0; i < 3; i++) {
    p.bytes[i] = counts[i] * sizeof(float);
    p.host[i] = calloc(1, p.bytes[i]);
    for (size_t j = 0; i < 2 && j < counts[i]; j++) p.host[i][j] = (float)rand() / RAND_MAX;
  }
  return p;
}

// Prints the seconds that one product takes, a line for each round, after a warm-up of the clocks.
static void time_products(void (*enqueue)(void), void (*finish)(void)) {
  enqueue();
  finish();
  double warm = now() + WARM_UP_SECONDS;
  for (int round = 0; round < ROUNDS;) {
    double began = now();
    for (int i = 0; i < BATCH; i++) enqueue();
    finish();
    if (began < warm) continue;
    printf("%.9f\n", (now() - began) / BATCH);
    round++;
  }
}

// Holds one element of each row of C to a sum in doubles. Gives the exit status.
static int check_product(const Product *p) {
  float *a = p->host[0], *b = p->host[1], *c = p->host[2];
  for (size_t row = 0; row < p->m; row++) {
    size_t column = rand() % p->n;
    double sum = 0;
    for (size_t k = 0; k < p->k; k++) sum += (double)a[row * p->k + k] * b[k * p->n + column];
    if (fabs(c[row * p->n + column] - sum) <= 1e-4 * sum) continue;
    fprintf(stderr, "The product is wrong at (%zu, %zu).\n", row, column);
    return 1;
  }
  return 0;
}
