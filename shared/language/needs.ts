import type { DeviceDescription } from '../device/model';

export type Capabilities = Pick<
  DeviceDescription,
  'name' | 'version' | 'languageVersion' | 'extensions' | 'features' | 'fp64' | 'fp16' | 'images'
>;

/** An optional part of OpenCL C. */
export interface Need {
  readonly label: string;
  /** The compiler offers it only with `-cl-std=CL2.0` or `CL3.0`. */
  readonly modern?: boolean;
  readonly met: (device: Capabilities) => boolean;
}

export const extension = (...names: string[]): Need => ({
  label: names.join(' or '),
  met: ({ extensions }) => names.some((name) => extensions.includes(name)),
});

/** OpenCL C 2.0 had all of these, and 3.0 made each optional. */
const feature = (label: string, name: string): Need => ({
  label: `${label} (__opencl_c_${name})`,
  modern: true,
  met: ({ features, languageVersion }) =>
    features.includes(`__opencl_c_${name}`) || (!features.length && languageVersion.major === 2),
});

const anySubGroups = extension('cl_khr_subgroups', 'cl_intel_subgroups');

export const NEEDS = {
  fp64: { label: 'double precision (cl_khr_fp64)', met: (device) => device.fp64 },
  fp16: { label: 'half precision (cl_khr_fp16)', met: (device) => device.fp16 },
  images: { label: 'images', met: (device) => device.images },
  modern: {
    label: 'OpenCL C 2.0 or later',
    modern: true,
    met: ({ version, languageVersion }) => version.major >= 3 || languageVersion.major >= 2,
  },
  subGroups: {
    label: 'sub-groups (cl_khr_subgroups)',
    modern: true,
    met: (device) => anySubGroups.met(device) || device.features.includes('__opencl_c_subgroups'),
  },
  collectives: feature('work-group functions', 'work_group_collective_functions'),
  generic: feature('the generic address space', 'generic_address_space'),
  pipes: feature('pipes', 'pipes'),
  enqueue: feature('device-side enqueue', 'device_enqueue'),
  readWriteImages: feature('read-write images', 'read_write_images'),
} satisfies Record<string, Need>;

/** The build option that gives the device's newest OpenCL C. */
export const newestStandard = ({ version }: Capabilities): string =>
  `-cl-std=CL${version.major >= 3 ? '3.0' : '2.0'}`;
