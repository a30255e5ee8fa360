export const COMMAND_KINDS = [
  'kernel',
  'write',
  'read',
  'copy',
  'fill',
  'map',
  'sync',
  'other',
] as const;
export type CommandKind = (typeof COMMAND_KINDS)[number];

/** The number and the kind of each `cl_command_type`: the 31 core ones, then the extensions'. */
const COMMANDS = {
  CL_COMMAND_NDRANGE_KERNEL: [0x11f0, 'kernel'],
  CL_COMMAND_TASK: [0x11f1, 'kernel'],
  CL_COMMAND_NATIVE_KERNEL: [0x11f2, 'kernel'],
  CL_COMMAND_READ_BUFFER: [0x11f3, 'read'],
  CL_COMMAND_WRITE_BUFFER: [0x11f4, 'write'],
  CL_COMMAND_COPY_BUFFER: [0x11f5, 'copy'],
  CL_COMMAND_READ_IMAGE: [0x11f6, 'read'],
  CL_COMMAND_WRITE_IMAGE: [0x11f7, 'write'],
  CL_COMMAND_COPY_IMAGE: [0x11f8, 'copy'],
  CL_COMMAND_COPY_IMAGE_TO_BUFFER: [0x11f9, 'copy'],
  CL_COMMAND_COPY_BUFFER_TO_IMAGE: [0x11fa, 'copy'],
  CL_COMMAND_MAP_BUFFER: [0x11fb, 'map'],
  CL_COMMAND_MAP_IMAGE: [0x11fc, 'map'],
  CL_COMMAND_UNMAP_MEM_OBJECT: [0x11fd, 'map'],
  CL_COMMAND_MARKER: [0x11fe, 'sync'],
  CL_COMMAND_ACQUIRE_GL_OBJECTS: [0x11ff, 'sync'],
  CL_COMMAND_RELEASE_GL_OBJECTS: [0x1200, 'sync'],
  CL_COMMAND_READ_BUFFER_RECT: [0x1201, 'read'],
  CL_COMMAND_WRITE_BUFFER_RECT: [0x1202, 'write'],
  CL_COMMAND_COPY_BUFFER_RECT: [0x1203, 'copy'],
  CL_COMMAND_USER: [0x1204, 'sync'],
  CL_COMMAND_BARRIER: [0x1205, 'sync'],
  CL_COMMAND_MIGRATE_MEM_OBJECTS: [0x1206, 'copy'],
  CL_COMMAND_FILL_BUFFER: [0x1207, 'fill'],
  CL_COMMAND_FILL_IMAGE: [0x1208, 'fill'],
  CL_COMMAND_SVM_FREE: [0x1209, 'other'],
  CL_COMMAND_SVM_MEMCPY: [0x120a, 'copy'],
  CL_COMMAND_SVM_MEMFILL: [0x120b, 'fill'],
  CL_COMMAND_SVM_MAP: [0x120c, 'map'],
  CL_COMMAND_SVM_UNMAP: [0x120d, 'map'],
  CL_COMMAND_SVM_MIGRATE_MEM: [0x120e, 'copy'],
  CL_COMMAND_COMMAND_BUFFER_KHR: [0x12a8, 'kernel'],
  CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR: [0x200d, 'sync'],
  CL_COMMAND_ACQUIRE_DX9_MEDIA_SURFACES_KHR: [0x202b, 'sync'],
  CL_COMMAND_RELEASE_DX9_MEDIA_SURFACES_KHR: [0x202c, 'sync'],
  CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR: [0x202d, 'sync'],
  CL_COMMAND_RELEASE_EGL_OBJECTS_KHR: [0x202e, 'sync'],
  CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR: [0x202f, 'sync'],
  CL_COMMAND_SEMAPHORE_WAIT_KHR: [0x2042, 'sync'],
  CL_COMMAND_SEMAPHORE_SIGNAL_KHR: [0x2043, 'sync'],
  CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR: [0x2047, 'sync'],
  CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR: [0x2048, 'sync'],
  CL_COMMAND_ACQUIRE_D3D10_OBJECTS_KHR: [0x4017, 'sync'],
  CL_COMMAND_RELEASE_D3D10_OBJECTS_KHR: [0x4018, 'sync'],
  CL_COMMAND_ACQUIRE_D3D11_OBJECTS_KHR: [0x4020, 'sync'],
  CL_COMMAND_RELEASE_D3D11_OBJECTS_KHR: [0x4021, 'sync'],
  CL_COMMAND_ACQUIRE_DX9_OBJECTS_INTEL: [0x402a, 'sync'],
  CL_COMMAND_RELEASE_DX9_OBJECTS_INTEL: [0x402b, 'sync'],
  CL_COMMAND_MIGRATE_MEM_OBJECT_EXT: [0x4040, 'copy'],
  CL_COMMAND_ACQUIRE_VA_API_MEDIA_SURFACES_INTEL: [0x409a, 'sync'],
  CL_COMMAND_RELEASE_VA_API_MEDIA_SURFACES_INTEL: [0x409b, 'sync'],
  CL_COMMAND_SVM_FREE_ARM: [0x40ba, 'other'],
  CL_COMMAND_SVM_MEMCPY_ARM: [0x40bb, 'copy'],
  CL_COMMAND_SVM_MEMFILL_ARM: [0x40bc, 'fill'],
  CL_COMMAND_SVM_MAP_ARM: [0x40bd, 'map'],
  CL_COMMAND_SVM_UNMAP_ARM: [0x40be, 'map'],
  CL_COMMAND_ACQUIRE_GRALLOC_OBJECTS_IMG: [0x40d2, 'sync'],
  CL_COMMAND_RELEASE_GRALLOC_OBJECTS_IMG: [0x40d3, 'sync'],
  CL_COMMAND_GENERATE_MIPMAP_IMG: [0x40d6, 'other'],
  CL_COMMAND_MEMFILL_INTEL: [0x4204, 'fill'],
  CL_COMMAND_MEMCPY_INTEL: [0x4205, 'copy'],
  CL_COMMAND_MIGRATEMEM_INTEL: [0x4206, 'copy'],
  CL_COMMAND_MEMADVISE_INTEL: [0x4207, 'other'],
} as const satisfies Record<string, readonly [number, CommandKind]>;

type KnownCommandType = keyof typeof COMMANDS;
export type CommandType = KnownCommandType | 'CL_COMMAND_UNKNOWN';

const KNOWN = Object.keys(COMMANDS) as KnownCommandType[];
const BY_NUMBER = new Map<number, CommandType>(KNOWN.map((type) => [COMMANDS[type][0], type]));
const KINDS = new Map<string, CommandKind>(KNOWN.map((type) => [type, COMMANDS[type][1]]));

export const COMMAND_TYPES: readonly CommandType[] = Object.freeze([
  ...KNOWN,
  'CL_COMMAND_UNKNOWN',
]);

/** Decodes what `CL_EVENT_COMMAND_TYPE` gives. */
export const commandTypeFromC = (value: number): CommandType =>
  BY_NUMBER.get(value) ?? 'CL_COMMAND_UNKNOWN';

/** Takes the exact C name, and throws on anything else. */
export function parseCommandType(name: string): CommandType {
  const type = COMMAND_TYPES.find((candidate) => candidate === name);
  if (type) return type;
  throw new RangeError(
    `"${name}" is not an OpenCL command type. Give the exact name, such as CL_COMMAND_READ_BUFFER.`,
  );
}

export const commandKind = (type: string): CommandKind => KINDS.get(type) ?? 'other';

/** Whether a command ran a kernel, as a launch over a range and a task both do. */
export const isLaunch = ({ type }: { readonly type: string }): boolean =>
  commandKind(type) === 'kernel';
