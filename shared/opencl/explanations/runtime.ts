import { badHandle, type Entries, LAUNCH, WAIT, WATCHDOG } from './entry';

export const RUNTIME_ERRORS = {
  CL_SUCCESS: {
    meaning: 'The call succeeded.',
    causes: [
      'An enqueue succeeds once its command is accepted: the command can still fail when it runs.',
    ],
    advice: ['If results are wrong, check the status of clFinish and of each event.'],
  },
  CL_DEVICE_NOT_FOUND: {
    meaning: 'The platform has no device of the type asked for.',
    causes: [
      'A GPU was asked of a platform that has only CPUs, or the reverse.',
      'The driver is installed but cannot reach its hardware, as in a container without the device nodes or for a user outside the render group.',
      "Mesa's rusticl lists no device unless RUSTICL_ENABLE names one.",
    ],
    advice: ['Try every platform, not only the first. "clwb devices" lists them.'],
  },
  CL_DEVICE_NOT_AVAILABLE: {
    meaning: 'The device exists but cannot be used now.',
    causes: [
      'Another process holds a GPU that is in exclusive compute mode.',
      'The device was reset, unplugged or powered down.',
    ],
    advice: ['Check CL_DEVICE_AVAILABLE, and close other programs that use the device.'],
  },
  CL_OUT_OF_RESOURCES: {
    meaning: 'The device ran out of some resource, or a kernel faulted.',
    causes: [
      [LAUNCH, 'The work-group needs more registers or __local memory than a compute unit has.'],
      [
        WAIT,
        'An earlier kernel read or wrote outside a buffer. The fault shows at the next call that waits.',
      ],
      WATCHDOG,
      'Device memory is exhausted, or an earlier fault left the context unusable.',
    ],
    advice: [
      "Call clFinish after each launch to find the one at fault, then check its indices against its buffers' sizes.",
      'Try a smaller local size, or less __local memory.',
    ],
  },
  CL_OUT_OF_HOST_MEMORY: {
    meaning: 'The driver could not allocate memory in the host process.',
    causes: [
      'Events or memory objects are created in a loop and never released.',
      [/Enqueue/, 'Commands are enqueued much faster than they finish, with no wait.'],
      [
        /GetPlatformIDs|GetDeviceIDs|CreateContext|CreateCommandQueue/,
        'The driver failed to start, for instance because its library and its kernel module differ in version.',
      ],
      'The process is 32-bit or has a limit on its address space.',
    ],
    advice: [
      'Release each event, and wait on the queue every few thousand commands.',
      'After a driver update, restart the machine.',
    ],
  },
  CL_PROFILING_INFO_NOT_AVAILABLE: {
    meaning: 'The event has no timestamps to give.',
    causes: [
      'The queue was created without CL_QUEUE_PROFILING_ENABLE.',
      'The command has not completed.',
      'The event is a user event.',
      'The command failed, or the driver does not time its kind, such as markers.',
    ],
    advice: ['Enable profiling on the queue, and wait for the event before asking.'],
  },
  CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: {
    meaning: 'A command that this call waited for failed.',
    causes: [
      'A kernel or transfer in the wait list ended abnormally.',
      WATCHDOG,
      'A user event was given a negative status.',
    ],
    advice: [
      'Ask each event for CL_EVENT_COMMAND_EXECUTION_STATUS: the first negative one is the real error.',
    ],
  },
  CL_DEVICE_PARTITION_FAILED: {
    meaning: 'The device supports this kind of partition but could not be split so.',
    causes: [
      'The sub-device is already too small to divide, or has only one of that affinity domain.',
    ],
    advice: ['Ask for fewer parts, or another domain from CL_DEVICE_PARTITION_AFFINITY_DOMAIN.'],
  },
  CL_INVALID_VALUE: {
    meaning: 'An argument of the call is out of range or at odds with another.',
    causes: [
      [
        /Enqueue(Read|Write|Copy|Fill|Map)Buffer|SubBuffer/,
        "The offset plus the size runs past the buffer's end, or the size is zero. Both count bytes, not elements.",
      ],
      [/Enqueue(Read|Write)/, 'The host pointer is null.'],
      [
        /Rect|Enqueue.*Image/,
        'The region leaves the object, one of its sizes is 0 where it should be 1, or a pitch is less than a row or slice.',
      ],
      [
        /FillBuffer/,
        "The pattern's size is not a power of two up to 128, or does not divide the offset and the size.",
      ],
      [
        /Create(Buffer|SubBuffer|Image)/,
        'The flags conflict, as CL_MEM_USE_HOST_PTR does with CL_MEM_COPY_HOST_PTR.',
      ],
      [
        /Get.*Info/,
        'The parameter belongs to a newer OpenCL or a missing extension, or the space for the answer is too small.',
      ],
      [
        /CreateProgram/,
        'There are no sources, one is null, or the intermediate code is malformed.',
      ],
      [
        /IDs|CreateContext|(Build|Compile|Link)Program/,
        'A list and its count disagree: one is null or zero and the other is not.',
      ],
      [/GetEventProfilingInfo/, "The driver has no times for this event, as Apple's may say."],
      [/CreateCommandQueue/, 'A property is unknown to this version of OpenCL.'],
    ],
    advice: ['Print each argument of the call, and check sizes, offsets and flags first.'],
  },
  CL_INVALID_DEVICE_TYPE: {
    meaning: 'The device type is not a valid CL_DEVICE_TYPE mask.',
    causes: [
      'The mask is 0 or has unknown bits.',
      'A binding passed 32 bits for cl_device_type, which has 64.',
    ],
    advice: ['Pass CL_DEVICE_TYPE_ALL, then read CL_DEVICE_TYPE from each device.'],
  },
  CL_INVALID_PLATFORM: {
    meaning: 'The platform is not one that the loader knows.',
    causes: [
      'A null platform was passed, which loaders need not accept.',
      [
        /CreateContext/,
        'CL_CONTEXT_PLATFORM is missing from the properties or has the wrong value.',
      ],
    ],
    advice: ['Pass an id that clGetPlatformIDs returned, after checking that it found any.'],
  },
  CL_INVALID_DEVICE: {
    meaning: 'The device is not valid, or does not belong with the other objects of the call.',
    causes: [
      "The device is not one of the context's or the program's.",
      [/CreateContext/, 'The devices come from different platforms.'],
      'clGetDeviceIDs failed and left the id unset.',
    ],
    advice: ['Take the device from CL_CONTEXT_DEVICES, and use a context for each platform.'],
  },
  CL_INVALID_CONTEXT: {
    meaning: 'The context is not valid, or the call mixes objects of different contexts.',
    causes: [
      [
        /Enqueue|WaitForEvents/,
        'The queue, the kernel, a buffer or an event comes from another context.',
      ],
      'clCreateContext failed unnoticed, or the context was released.',
    ],
    advice: ['Create all the objects of one call in one context.'],
  },
  CL_INVALID_QUEUE_PROPERTIES: {
    meaning: "The device does not support the queue's properties.",
    causes: ['Out-of-order execution or an on-device queue was asked of a device without it.'],
    advice: ['Check CL_DEVICE_QUEUE_PROPERTIES. Several in-order queues can overlap work too.'],
  },
  CL_INVALID_COMMAND_QUEUE: {
    meaning: 'The queue is not valid, or a fault has made it unusable.',
    causes: [
      [
        WAIT,
        "A kernel accessed memory out of bounds: NVIDIA's driver reports that with this code.",
      ],
      WATCHDOG,
      'The queue was released, or creating it failed unnoticed.',
    ],
    advice: [
      "If the queue worked before, check the last kernel's indices and how long it ran, then start a new process.",
    ],
  },
  CL_INVALID_EVENT_WAIT_LIST: {
    meaning: 'The list of events to wait for is malformed.',
    causes: [
      'The list is not null but its count is 0, or the reverse.',
      'An event was released, or never set because its enqueue failed.',
    ],
    advice: ['Pass null and 0 for an empty list, and keep each event until its last use.'],
  },
  CL_INVALID_EVENT: badHandle('event', 'the enqueue that makes it', [
    /SetUserEventStatus/,
    'The event is not a user event.',
  ]),
  CL_INVALID_OPERATION: {
    meaning: 'The call is not allowed in this state, or on this device.',
    causes: [
      [/Image|Sampler/, 'The device has no image support.'],
      [
        /Enqueue(Read|Write|Map)/,
        "The object's CL_MEM_HOST_ flags forbid this access from the host.",
      ],
      [
        /(Build|Compile|Link)Program/,
        'Kernels of the program still exist, or an earlier build has not finished.',
      ],
      [/SetUserEventStatus/, "The event's status was already set."],
      [/NativeKernel/, 'The device lacks CL_EXEC_NATIVE_KERNEL.'],
      'The call needs an optional feature that the device lacks, such as SVM, pipes or SPIR-V.',
    ],
    advice: [
      'Query the device for the feature before using it: OpenCL 3.0 made most of 2.x optional.',
    ],
  },
  CL_INVALID_PROPERTY: {
    meaning: 'A list of properties has an unknown name, a bad value or a repeat.',
    causes: [
      'The list does not end with 0.',
      'A property needs an extension that the platform lacks.',
    ],
    advice: ['End the list with 0, and remove properties one at a time to find the culprit.'],
  },
  CL_INVALID_DEVICE_PARTITION_COUNT: {
    meaning: 'The partition asks for more than the device has.',
    causes: [
      'There are more parts than CL_DEVICE_PARTITION_MAX_SUB_DEVICES, or more compute units than CL_DEVICE_MAX_COMPUTE_UNITS.',
    ],
    advice: ["Make the counts positive, and their sum at most the device's compute units."],
  },
  CL_INVALID_DEVICE_QUEUE: {
    meaning: 'An argument of type queue_t is not an on-device queue.',
    causes: ['A host queue was passed to a kernel that enqueues work.'],
    advice: [
      'Create the queue with CL_QUEUE_ON_DEVICE and CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE.',
    ],
  },
} satisfies Entries;
