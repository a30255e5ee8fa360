import type { Entries, Entry } from './entry';

// Every sharing extension has the same four errors, for its own graphics or media API.

const badDevice = (api: string): Entry => ({
  meaning: `The ${api} device cannot share memory with this OpenCL device.`,
  causes: [`The ${api} device is not valid, or is on another adapter than the OpenCL device.`],
  advice: [`Ask the sharing extension which OpenCL devices go with the ${api} device.`],
});

const badResource = (api: string): Entry => ({
  meaning: `The ${api} resource cannot be shared.`,
  causes: [
    `It belongs to another ${api} device than the context's, or its type or format is unsupported.`,
    'An OpenCL memory object was already made from it.',
  ],
  advice: [`Create it on the context's ${api} device, in a format that the extension lists.`],
});

const alreadyAcquired = (api: string): Entry => ({
  meaning: `OpenCL already holds the ${api} resource.`,
  causes: ['It was acquired twice with no release between, often after an early return.'],
  advice: ['Pair each acquire with one release, on error paths too.'],
});

const notAcquired = (api: string): Entry => ({
  meaning: `OpenCL does not hold the ${api} resource.`,
  causes: ['It was used or released before being acquired, or was released twice.'],
  advice: ['Enqueue the acquire before the commands that use it, and the release after them.'],
});

export const INTEROP_ERRORS = {
  CL_INVALID_GL_OBJECT: {
    meaning: 'The OpenGL object cannot be shared.',
    causes: [
      'It has no storage yet, or the texture is incomplete because its filter expects mipmaps.',
      [/Enqueue|GetGL/, 'The memory object was not made from an OpenGL object.'],
    ],
    advice: ["Allocate its storage and set a texture's filters before sharing it."],
  },
  CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR: {
    meaning: 'The OpenGL context named in the properties cannot be shared.',
    causes: [
      'No OpenGL context was current on this thread when its handle was taken.',
      'OpenGL runs on another GPU than the OpenCL device.',
    ],
    advice: ['Make the context current, and choose the device with clGetGLContextInfoKHR.'],
  },
  CL_INVALID_D3D10_DEVICE_KHR: badDevice('Direct3D 10'),
  CL_INVALID_D3D10_RESOURCE_KHR: badResource('Direct3D 10'),
  CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR: alreadyAcquired('Direct3D 10'),
  CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR: notAcquired('Direct3D 10'),
  CL_INVALID_D3D11_DEVICE_KHR: badDevice('Direct3D 11'),
  CL_INVALID_D3D11_RESOURCE_KHR: badResource('Direct3D 11'),
  CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR: alreadyAcquired('Direct3D 11'),
  CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR: notAcquired('Direct3D 11'),
  CL_INVALID_DX9_MEDIA_ADAPTER_KHR: badDevice('DirectX 9'),
  CL_INVALID_DX9_MEDIA_SURFACE_KHR: badResource('DirectX 9'),
  CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR: alreadyAcquired('DirectX 9'),
  CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR: notAcquired('DirectX 9'),
  CL_INVALID_DX9_DEVICE_INTEL: badDevice('DirectX 9'),
  CL_INVALID_DX9_RESOURCE_INTEL: badResource('DirectX 9'),
  CL_DX9_RESOURCE_ALREADY_ACQUIRED_INTEL: alreadyAcquired('DirectX 9'),
  CL_DX9_RESOURCE_NOT_ACQUIRED_INTEL: notAcquired('DirectX 9'),
  CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL: badDevice('VA-API'),
  CL_INVALID_VA_API_MEDIA_SURFACE_INTEL: badResource('VA-API'),
  CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL: alreadyAcquired('VA-API'),
  CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL: notAcquired('VA-API'),
  CL_INVALID_EGL_OBJECT_KHR: badResource('EGL'),
  CL_EGL_RESOURCE_NOT_ACQUIRED_KHR: notAcquired('EGL'),
  CL_INVALID_GRALLOC_OBJECT_IMG: badResource('gralloc'),
  CL_GRALLOC_RESOURCE_NOT_ACQUIRED_IMG: notAcquired('gralloc'),
} satisfies Entries;
