import type { Library } from '../lines';

const python = String.raw;

/** OpenCL's objects, and the host's files and memory. */
export const OPENCL: Library = {
  choose_device: python`
def choose_device(wanted, usual):
    """Takes a device that has the wanted text in its name or its platform's."""
    devices = []
    for platform in cl.get_platforms():
        try:
            found = platform.get_devices()
        except cl.Error:  # The platform has no device.
            continue
        devices += [device for device in found if wanted in device.name or wanted in platform.name]
    if not devices:
        sys.exit(f"No OpenCL device matches {wanted!r}.")
    best = max(devices, key=lambda d: (usual in d.name, bool(d.type & cl.device_type.GPU)))
    print("Device:", best.name, flush=True)
    return best`,

  create_program: python`
def create_program(context, defines, paths):
    """The macros and then the files, as one program."""
    source = defines
    for path in paths:
        with open(path, encoding="utf-8") as file:
            source += file.read()
    return cl.Program(context, source)`,

  build_program: python`
def build_program(context, defines, paths, options):
    return create_program(context, defines, paths).build(options, cache_dir=False)`,

  compile_program: python`
def compile_program(context, defines, paths, options):
    """PyOpenCL warns that its cache of binaries is not used, which is as it should be."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Pre-build attribute access")
        return create_program(context, defines, paths).compile(options)`,

  load_binary: python`
def load_binary(context, path, options):
    """A binary suits only the device and the driver that made it."""
    with open(path, "rb") as file:
        return cl.Program(context, context.devices, [file.read()]).build(options)`,

  load_spirv: python`
def load_spirv(context, path, options):
    with open(path, "rb") as file:
        return cl.Program(context, file.read()).build(options)`,

  create_kernel: python`
def create_kernel(program, name):
    """PyOpenCL writes a kernel's name into Python code, where not every name is allowed."""
    class Renamed(cl.Kernel):
        function_name = "kernel"

    return Renamed(program, name)`,

  create_queue: python`
def create_queue(context, properties=0):
    if settings.timed:
        properties |= cl.command_queue_properties.PROFILING_ENABLE
    return cl.CommandQueue(context, properties=properties)`,

  create_out_of_order_queue: python`
def create_out_of_order_queue(context, device):
    """On a device that has no such queues, it runs in order."""
    wanted = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    return create_queue(context, device.queue_properties & wanted)`,

  create_image: python`
def create_image(context, flags, image_format, shape, **options):
    """PyOpenCL 2024.3 and later have a function in place of the constructor."""
    create = getattr(cl, "create_image", cl.Image)
    return create(context, flags, image_format, shape, **options)`,

  create_image_1d: python`
def create_image_1d(context, flags, image_format, shape, **options):
    """PyOpenCL won't copy to a 1D image, and gives a 1D array one layer. This mends both."""
    original = cl.ImageDescriptor

    class Layered(original):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if name == "shape" and options.get("is_array"):
                self.array_size = value[1]

    cl.ImageDescriptor = Layered
    image = create_image(context, flags, image_format, shape, **options)
    cl.ImageDescriptor = original
    cl._IMAGE_MEM_OBJ_TYPES.append(image.type)
    return image`,

  create_image_in_buffer: python`
def create_image_in_buffer(context, flags, image_format, shape, buffer, pitches=(0,)):
    """PyOpenCL makes no 2D image from a buffer, so that goes straight to its descriptor."""
    original = cl.ImageDescriptor

    class Pitched(original):
        def __setattr__(self, name, value):
            super().__setattr__(name, {"buffer": buffer, "pitches": (*pitches, 0)}.get(name, value))

    cl.ImageDescriptor = Pitched
    image = create_image(context, flags, image_format, shape)
    cl.ImageDescriptor = original
    return image`,

  load: python`
def load(path, length, dtype):
    """Reads elements that are stored as the device holds them."""
    data = np.fromfile(path, np.uint8)
    size = length * np.dtype(dtype).itemsize
    if data.size != size:
        sys.exit(f"{path} has {data.size} bytes, not {size}.")
    return np.ndarray(length, dtype, data)`,

  hold: python`
def hold(event, pending=collections.deque()):
    """Keeps a transfer's event until it is done, as PyOpenCL waits for one that is dropped."""
    while pending and pending[0].command_execution_status == cl.command_execution_status.COMPLETE:
        pending.popleft()
    pending.append(event)
    return event`,

  drop_unset: python`
def drop_unset(*events):
    """Leaves out the events of steps that have not run yet."""
    return [event for event in events if event is not None]`,

  flush_gated: python`
def flush_gated(queue):
    """Oclgrind's flush runs the queue to its end, so it never returns on an open user event."""
    if "Oclgrind" not in queue.device.name:
        queue.flush()`,

  finish_flushed: python`
def finish_flushed(queue):
    """rusticl's finish waits only if the queue has a command that is not flushed yet."""
    cl.enqueue_marker(queue)
    queue.finish()`,

  inside: python`
def inside(start, count, length):
    """Gives the start of a range, once it is known to fit its array."""
    if start < 0 or start + count > length:
        sys.exit(f"{count} elements from {start} on don't fit in {length}.")
    return start`,

  copy_box: python`
def copy_box(to, to_offset, to_row, to_slice, source, offset, row, slice_, width, rows, slices):
    """Each end is an array, an offset, a row pitch and a slice pitch. They are in bytes."""

    def box(array, start, row_pitch, slice_pitch):
        strided = np.lib.stride_tricks.as_strided
        rest = strided(array.reshape(-1).view(np.uint8), (start + 1,), (1,))[start:]
        # A driver may leave a pitch unset if there is nothing to step over.
        pitches = (slice_pitch if slices > 1 else 0, row_pitch if rows > 1 else 0, 1)
        return strided(rest, (slices, rows, width), pitches)

    box(to, to_offset, to_row, to_slice)[...] = box(source, offset, row, slice_)`,

  svm_part: python`
def svm_part(svm, offset, size):
    """A pointer into shared virtual memory. Both numbers are in bytes."""
    return cl.SVM(svm[inside(offset, size, svm.size) :][:size])`,

  map_svm: python`
def map_svm(queue, part, flags, wait_for=None):
    """Gives the bytes and the event. PyOpenCL's own map would unmap on this queue, with no wait."""
    return part.mem, cl._cl._enqueue_svm_map(queue, True, flags, part, wait_for)`,

  unmap_svm: python`
def unmap_svm(queue, mapped, wait_for=None):
    return cl._cl._enqueue_svm_unmap(queue, cl.SVM(mapped), wait_for)`,

  peek_svm: python`
def peek_svm(queue, svm, index, dtype):
    """Reads one element from the device."""
    element = np.zeros(1, dtype)
    cl.enqueue_copy(queue, element, svm_part(svm, index * element.nbytes, element.nbytes))
    return element`,

  peek: python`
def peek(queue, buffer, index, dtype):
    """Reads one element from the device."""
    element = np.zeros(1, dtype)
    cl.enqueue_copy(queue, element, buffer, src_offset=index * element.nbytes)
    return element`,

  peek_pixel: python`
def peek_pixel(queue, image, index, width, height, dtype):
    """Reads one pixel from the device."""
    pixel = np.zeros(1, dtype)
    origin = (index % width, index // width % height, index // width // height)
    cl.enqueue_copy(queue, pixel, image, origin=origin, region=(1, 1, 1))
    return pixel`,
};
