import { badHandle, type Entries } from './entry';

export const REFUSED_KERNEL =
  "Apple's driver gives this for a kernel that it can't compile for the GPU, as when it needs too much __local or private memory.";

const BAD_KERNEL = badHandle('kernel', 'clCreateKernel');
const GIVEN_A_KERNEL = /^(?!.*CreateKernel)/;

export const LAUNCH_ERRORS = {
  CL_INVALID_KERNEL: {
    meaning: 'The kernel is not one that the driver knows, or can run.',
    causes: [
      ...BAD_KERNEL.causes.map((cause) => [GIVEN_A_KERNEL, String(cause)] as const),
      [/CreateKernel/, REFUSED_KERNEL],
    ],
    advice: [...BAD_KERNEL.advice, 'If clCreateKernel itself fails, make the kernel smaller.'],
  },
  CL_INVALID_ARG_INDEX: {
    meaning: 'The kernel has no argument at that index.',
    causes: [
      'Indices count from 0.',
      'The host code sets an argument that the kernel no longer has, or that an #if removed.',
    ],
    advice: ['Compare with CL_KERNEL_NUM_ARGS. "clwb inspect FILE" lists the arguments.'],
  },
  CL_INVALID_ARG_VALUE: {
    meaning: 'The value does not suit the kind of argument.',
    causes: [
      'A __local argument was given a pointer: it takes a size and null.',
      'An argument passed by value was given null.',
      'A read-only image was given to a write_only parameter, or the reverse.',
    ],
    advice: ["Check the parameter's address space and access qualifier."],
  },
  CL_INVALID_ARG_SIZE: {
    meaning: "The size does not match the argument's type.",
    causes: [
      "The host's type differs, as size_t does from int, or double from float.",
      'A buffer was given its length, where sizeof(cl_mem) is needed.',
      'A 3-vector takes the space of four, and structs may be padded differently on the host.',
      'A __local argument was given 0 bytes.',
    ],
    advice: ['Use the cl_ types on the host, such as cl_int and cl_float3.'],
  },
  CL_INVALID_KERNEL_ARGS: {
    meaning: 'Not every argument of the kernel has been set.',
    causes: [
      'An argument was skipped, often a __local one, or its clSetKernelArg failed unnoticed.',
      'The arguments were set on another kernel object.',
    ],
    advice: ['Set every index up to CL_KERNEL_NUM_ARGS, and check each status.'],
  },
  CL_INVALID_WORK_DIMENSION: {
    meaning: 'The launch has no dimensions, or too many.',
    causes: ["work_dim is 0 or over the device's limit, which is nearly always 3."],
    advice: ['Use 1 to 3 dimensions, and fold further ones into an index.'],
  },
  CL_INVALID_WORK_GROUP_SIZE: {
    meaning: 'The local size is not allowed for this kernel, device and global size.',
    causes: [
      'The local size does not divide the global size in some dimension.',
      "The product of the local sizes is over CL_KERNEL_WORK_GROUP_SIZE, which can be below the device's limit.",
      "The kernel's reqd_work_group_size names another size.",
    ],
    advice: [
      'Round the global size up to a multiple of the local size, and have the extra work-items do nothing. They must still reach every barrier.',
      'Or give no local size, if the kernel works with any, and let the driver choose.',
    ],
  },
  CL_INVALID_WORK_ITEM_SIZE: {
    meaning: 'The local size is too large in one dimension.',
    causes: [
      "It is over that dimension's CL_DEVICE_MAX_WORK_ITEM_SIZES. Many GPUs allow only 64 in the third.",
    ],
    advice: ['Put the largest size in the first dimension.'],
  },
  CL_INVALID_GLOBAL_OFFSET: {
    meaning: 'The global offset is not allowed.',
    causes: [
      "The offset plus the global size overflows the device's size_t.",
      'The device has OpenCL 1.0, which takes no offset.',
    ],
    advice: ['Pass null, and add the offset in the kernel.'],
  },
  CL_INVALID_GLOBAL_WORK_SIZE: {
    meaning: 'The global size is missing, zero or too large.',
    causes: [
      'A size is 0, often from an integer division. Before OpenCL 2.1 that is an error.',
      "A size is over what the device's size_t holds.",
      'The sizes were passed as an array of int, not of size_t.',
    ],
    advice: ['Skip empty launches, and split very large ones with an offset.'],
  },
} satisfies Entries;
