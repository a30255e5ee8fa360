// Breadth-first search. Node v has DEGREE edges, to edges[v * DEGREE] and onwards.
// Each launch gives the next depth to the unvisited neighbours of the nodes at `level`.
__kernel void expand(__global const int *edges, __global int *depth, __global int *deepest,
                     int level) {
  int node = get_global_id(0);
  // Others write depths meanwhile, so even this read is atomic.
  if (atomic_or(&depth[node], 0) != level) return;

  for (int edge = 0; edge < DEGREE; edge++) {
    int neighbour = edges[node * DEGREE + edge];
    if (atomic_cmpxchg(&depth[neighbour], -1, level + 1) == -1) atomic_max(deepest, level + 1);
  }
}
