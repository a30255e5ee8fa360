// out = a * x + y, one work-item an element.
// Press Run (Ctrl+Enter). Then change the formula, or paste a kernel of your own over this one.
__kernel void saxpy(__global const float *x, __global const float *y, __global float *out,
                    float a, int n) {
  int i = get_global_id(0);
  if (i < n) out[i] = a * x[i] + y[i];
}
