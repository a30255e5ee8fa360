"""launches.c, in PyOpenCL: the same arguments and the same output."""

import statistics
import sys
import time

import numpy
import pyopencl as cl

source = sys.argv.pop(3)
platform, index, size, local, passes, count, window = map(int, sys.argv[1:])
device = cl.get_platforms()[platform].get_devices()[index]
context = cl.Context([device])
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
kernel = cl.Program(context, source).build().work
out = cl.Buffer(context, cl.mem_flags.READ_WRITE, 4 * size)
kernel.set_args(out, numpy.int32(passes))

# PyOpenCL's quickest way: the arguments are set once, and `event.profile` is bypassed.
launch, sizes = cl.enqueue_nd_range_kernel, ((size,), (local,))
QUEUED, SUBMIT, START, END = range(cl.profiling_info.QUEUED, cl.profiling_info.END + 1)

for _ in ("warm up", "measure"):
    ran = []
    began = time.perf_counter_ns()
    for done in range(0, count, window):
        events = [launch(queue, kernel, *sizes) for _ in range(min(window, count - done))]
        queue.finish()
        for event in events:
            read = event.get_profiling_info
            queued, submit, start, end = read(QUEUED), read(SUBMIT), read(START), read(END)
            ran.append(end - start)
        del events
    elapsed = time.perf_counter_ns() - began

print(device.name, elapsed / count, statistics.median(ran), sep="\n")
