import { badHandle, type Entries } from './entry';

export const EXTENSION_ERRORS = {
  CL_PLATFORM_NOT_FOUND_KHR: {
    meaning: 'The OpenCL loader found no driver.',
    causes: [
      'No driver is installed: the loader and the headers are not one.',
      'On Linux, /etc/OpenCL/vendors has no .icd file, or the library that it names does not load.',
      'OCL_ICD_VENDORS names the wrong folder, or a container was started without the GPU.',
    ],
    advice: [
      '"clwb devices" says why a driver that is installed does not load.',
      "Install the GPU vendor's driver, or PoCL for the CPU (pocl-opencl-icd on Debian and Ubuntu).",
    ],
  },
  CL_DEVICE_PARTITION_FAILED_EXT: {
    meaning: 'clCreateSubDevicesEXT could not split the device.',
    causes: ['The device cannot be divided further in that way.'],
    advice: ['Ask for fewer parts. From OpenCL 1.2, use clCreateSubDevices.'],
  },
  CL_INVALID_PARTITION_COUNT_EXT: {
    meaning: 'The counts given to clCreateSubDevicesEXT do not fit the device.',
    causes: ['They add up to more compute units than it has.'],
    advice: ['Keep their sum within CL_DEVICE_MAX_COMPUTE_UNITS.'],
  },
  CL_INVALID_PARTITION_NAME_EXT: {
    meaning: 'A partition by names lists a compute unit that is not available.',
    causes: ['The unit does not exist, or is listed twice.'],
    advice: ['Number the units from 0, and list each once.'],
  },
  CL_INVALID_ACCELERATOR_INTEL: badHandle('accelerator', 'clCreateAcceleratorINTEL'),
  CL_INVALID_ACCELERATOR_TYPE_INTEL: {
    meaning: 'The accelerator type is unknown, or wrong for the kernel.',
    causes: ['The value is not a cl_accelerator_type_intel that the built-in kernel takes.'],
    advice: ["Use the type that the kernel's extension names, such as motion estimation."],
  },
  CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL: {
    meaning: "The accelerator's descriptor is malformed.",
    causes: ['Its size does not match the type, or a field has a value that is not allowed.'],
    advice: ["Set every field, and pass the struct's sizeof."],
  },
  CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL: {
    meaning: 'No device of the context has that accelerator.',
    causes: ['The hardware or the driver lacks the fixed-function unit.'],
    advice: [
      "Check the device for the accelerator's extension, such as cl_intel_motion_estimation.",
    ],
  },
  CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM: {
    meaning: 'The kernel ended its own launch and reported failure.',
    causes: ['A work-item called arm_terminate_kernel with ARM_TERMINATION_FAILURE.'],
    advice: ['Find the condition under which the kernel makes that call.'],
  },
  CL_CONTEXT_TERMINATED_KHR: {
    meaning: 'The context has been terminated.',
    causes: ['clTerminateContextKHR was called on it, perhaps by another thread.'],
    advice: ['Release its objects, and create a new context.'],
  },
  CL_CANCELLED_IMG: {
    meaning: 'The command was cancelled before it ran.',
    causes: ['clCancelCommandsIMG was called on its event, or on one that it waited for.'],
    advice: ['Enqueue the command again if it is still needed.'],
  },
  CL_PAGE_FAULT_IMG: {
    meaning: 'The command touched memory that is not mapped for the device.',
    causes: ['A kernel indexed outside a buffer, or followed a stale pointer.'],
    advice: ["Check the kernel's indices against its buffers' sizes."],
  },
  CL_SAFETY_FAULT_IMG: {
    meaning: "One of the device's safety mechanisms failed the command.",
    causes: ['The hardware detected a fault while the command ran.'],
    advice: ['Discard its output, and run it again.'],
  },
  CL_GENERAL_FAULT_IMG: {
    meaning: 'The device faulted while it ran the command.',
    causes: ['The fault is none of those that have a code of their own.'],
    advice: ["Discard its output, and read the driver's log."],
  },
  CL_ECC_UNRECOVERED_IMG: {
    meaning: 'A memory error that ECC could not correct hit the command.',
    causes: ['More bits flipped than the code can repair.'],
    advice: ['Write its inputs again, and rerun it. If that recurs, suspect the hardware.'],
  },
  CL_ECC_RECOVERED_IMG: {
    meaning: 'The command completed after ECC corrected a memory error.',
    causes: ['A bit flipped, and was repaired.'],
    advice: ['The output is sound. If this is frequent, suspect the hardware.'],
  },
  CL_INVALID_COMMAND_BUFFER_KHR: badHandle('command buffer', 'clCreateCommandBufferKHR'),
  CL_INVALID_SYNC_POINT_WAIT_LIST_KHR: {
    meaning: 'The list of sync points is malformed.',
    causes: ['The list and its count disagree, or a sync point comes from another command buffer.'],
    advice: ["Pass null and 0 for an empty list, and use only this command buffer's sync points."],
  },
  CL_INCOMPATIBLE_COMMAND_QUEUE_KHR: {
    meaning: 'The queue does not suit the command buffer.',
    causes: [
      'Its device or properties differ from those it was recorded with, or from what the device requires.',
    ],
    advice: [
      'Create the queue with CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, on the same device.',
    ],
  },
  CL_INVALID_MUTABLE_COMMAND_KHR: {
    meaning: 'The handle is not a mutable command of this command buffer.',
    causes: ['It was recorded in another command buffer, or recording it failed.'],
    advice: ['Keep the handle that clCommandNDRangeKernelKHR gives, with its command buffer.'],
  },
  CL_INVALID_SEMAPHORE_KHR: badHandle('semaphore', 'clCreateSemaphoreWithPropertiesKHR'),
  CL_NV_KERNEL_ILLEGAL_BUFFER_READ_WRITE: {
    meaning: "NVIDIA's driver met an illegal memory access in a kernel.",
    causes: [
      'A kernel indexed outside a buffer or a __local array, or used a misaligned pointer.',
      [
        /Create/,
        'An earlier kernel of this process faulted. After that, even a new context fails.',
      ],
    ],
    advice: ["Check the kernel's indices against its buffers' sizes, then start a new process."],
  },
} satisfies Entries;
