import { badHandle, type Entries } from './entry';

export const MEMORY_ERRORS = {
  CL_MEM_OBJECT_ALLOCATION_FAILURE: {
    meaning: 'The device has no room for a buffer or image.',
    causes: [
      [
        /Enqueue/,
        'Drivers allocate at first use, so a buffer created without error can fail here.',
      ],
      "The objects in use together exceed the device's free memory, which other programs share.",
      'Buffers are created in a loop and never released.',
    ],
    advice: ['Release what is no longer needed, or process the data in pieces.'],
  },
  CL_MEM_COPY_OVERLAP: {
    meaning: 'The source and the destination of a copy overlap.',
    causes: ['Both ranges lie in one buffer or image, or in sub-buffers of one parent.'],
    advice: ['Copy through a temporary buffer: OpenCL has no memmove.'],
  },
  CL_IMAGE_FORMAT_MISMATCH: {
    meaning: 'The two images of a copy have different formats.',
    causes: ['They differ in channel order or channel type. A copy never converts.'],
    advice: ['Convert in a kernel that reads one image and writes the other.'],
  },
  CL_IMAGE_FORMAT_NOT_SUPPORTED: {
    meaning: 'The image format is valid, but the device does not have it.',
    causes: [
      'Few devices have three-channel formats such as CL_RGB.',
      'The format exists for another access mode or image type only.',
    ],
    advice: ['Choose from clGetSupportedImageFormats. CL_RGBA is the most portable order.'],
  },
  CL_MAP_FAILURE: {
    meaning: 'The region could not be mapped into host memory.',
    causes: [
      'The process is short of address space or of memory that can be pinned.',
      'Earlier mappings were never unmapped.',
    ],
    advice: ['Map a smaller region, or read and write instead.'],
  },
  CL_MISALIGNED_SUB_BUFFER_OFFSET: {
    meaning: 'A sub-buffer starts at an offset that the device cannot address.',
    causes: ['The origin is not a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits.'],
    advice: [
      'Round the origin to that value divided by 8, or pass the whole buffer and an offset to the kernel.',
    ],
  },
  CL_INVALID_HOST_PTR: {
    meaning: 'The host pointer and the memory flags disagree.',
    causes: [
      'A pointer was given without CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR.',
      'One of those flags was given with a null pointer.',
    ],
    advice: ['Add CL_MEM_COPY_HOST_PTR to fill the object from the pointer, or pass null.'],
  },
  CL_INVALID_MEM_OBJECT: badHandle(
    'memory object',
    'clCreateBuffer or clCreateImage',
    [
      /SetKernelArg/,
      'The value is the cl_mem itself or a host array, where the address of a cl_mem is needed.',
    ],
    [/Enqueue/, 'A buffer was given to a call for images, or the reverse.'],
    [/SubBuffer/, 'The parent is itself a sub-buffer.'],
  ),
  CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: {
    meaning: 'The image format is malformed.',
    causes: [
      'The channel order and type cannot go together: CL_RGB takes only packed types.',
      'For an image made from a buffer, the row pitch or the base address is misaligned.',
    ],
    advice: ['Use a pair that clGetSupportedImageFormats lists.'],
  },
  CL_INVALID_IMAGE_SIZE: {
    meaning: "The image's dimensions are outside what the device supports.",
    causes: ["A width, height, depth or array size is 0 or over the device's limit."],
    advice: [
      'Compare with CL_DEVICE_IMAGE2D_MAX_WIDTH and its relatives. Tile the image, or use a buffer.',
    ],
  },
  CL_INVALID_SAMPLER: badHandle('sampler', 'clCreateSampler', [
    /SetKernelArg/,
    'The value is a mask of CLK_ flags, where the address of a cl_sampler is needed.',
  ]),
  CL_INVALID_BUFFER_SIZE: {
    meaning: "The buffer's size is zero, or more than the device can allocate at once.",
    causes: [
      "The size is over CL_DEVICE_MAX_MEM_ALLOC_SIZE, often a quarter of the device's memory.",
      'An empty input gave a size of 0, or the size overflowed a 32-bit integer.',
    ],
    advice: ['Compute the size in size_t, and split large data over several buffers.'],
  },
  CL_INVALID_MIP_LEVEL: {
    meaning: 'The mipmap level does not exist or cannot be shared.',
    causes: ["The level is outside the texture's range, or the driver shares only level 0."],
    advice: ['Use level 0, or check for cl_khr_mipmap_image.'],
  },
  CL_INVALID_IMAGE_DESCRIPTOR: {
    meaning: 'The cl_image_desc is inconsistent.',
    causes: [
      'Unused fields were left uninitialised.',
      'A pitch is set with no host pointer, or is less than a row or slice.',
    ],
    advice: ['Zero the whole struct, then set the type and the sizes.'],
  },
  CL_INVALID_PIPE_SIZE: {
    meaning: "The pipe's packet size or capacity is not allowed.",
    causes: ['One of them is 0, or the packet is over CL_DEVICE_PIPE_MAX_PACKET_SIZE.'],
    advice: ['Use smaller packets, such as indices into a buffer.'],
  },
  CL_MAX_SIZE_RESTRICTION_EXCEEDED: {
    meaning: 'An argument is larger than the kernel was compiled to accept.',
    causes: [
      'The SPIR-V module gives the parameter a MaxByteOffset that the buffer or __local size exceeds.',
    ],
    advice: ['Pass a smaller object, or compile the module with a higher limit.'],
  },
} satisfies Entries;
