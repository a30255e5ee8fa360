"""PyOpenCL's own generated kernels, and one that is written out. Prints sums of the results."""
import numpy as np
import pyopencl as cl
import pyopencl.array as arrays
import pyopencl.clrandom as clrandom

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
x = arrays.to_device(queue, np.arange(4096, dtype=np.float32))
program = cl.Program(context, """
kernel void scale(global float *x, float gain) { x[get_global_id(0)] *= gain; }
""").build()
program.scale(queue, x.shape, None, x.data, np.float32(2))
noise = clrandom.PhiloxGenerator(context, seed=1).uniform(queue, x.shape, np.float32)
print(x.get().sum(), arrays.sum(x + noise).get())
