import { BUILTIN_TYPES } from '../../types/builtin';
import type { ScalarName, ScalarType, VectorType } from '../../types/model';
import { extension, type Need, NEEDS } from '../needs';
import { type Builtin, functions, table } from './table';

const PRECISIONS: Partial<Record<ScalarName, Need>> = { double: NEEDS.fp64, half: NEEDS.fp16 };

const ROUNDINGS = {
  '': 'Integers round towards zero, floats to the nearest.',
  _rte: 'Rounds to the nearest, ties to even.',
  _rtz: 'Rounds towards zero.',
  _rtp: 'Rounds up.',
  _rtn: 'Rounds down.',
};

const isFloat = (scalar: ScalarName) => ['half', 'float', 'double'].includes(scalar);

function describe(type: ScalarType | VectorType): string {
  const { scalar, size } = type;
  if (type.kind === 'vector') {
    const padding = type.width === 3 ? ', the same as four' : '';
    return `A vector of ${type.width} \`${scalar}\`s. It takes ${size} bytes${padding}.`;
  }
  if (isFloat(scalar)) return `A floating-point number of ${size * 8} bits.`;
  return `${scalar.startsWith('u') ? 'An unsigned' : 'A signed'} integer of ${size * 8} bits.`;
}

/** The type itself, and the functions that convert to it. */
function family(type: ScalarType | VectorType): Builtin[] {
  const { name, scalar } = type;
  const need = PRECISIONS[scalar];
  const conversions = (isFloat(scalar) ? [''] : ['', '_sat']).flatMap((sat) =>
    Object.entries(ROUNDINGS).flatMap(([suffix, rounding]) => {
      const limits = sat && " What is out of range stops at the type's limits.";
      const row = `${name} convert_${name}${sat}${suffix}(gentype x) | Converts the value. ${rounding}${limits}`;
      return table('function', row, { need, rare: !!suffix });
    }),
  );
  return [
    { name, kind: 'type', signatures: [name], summary: describe(type), need },
    ...functions(`${name} as_${name}(gentype x) | The same bits, read as '${name}'.`, need),
    ...conversions,
  ];
}

const PLAIN = `
void | No value.
bool | 'true' or 'false'. It can't be a kernel's parameter.
size_t | An unsigned integer as wide as the device's addresses. It can't be a kernel's parameter.
ptrdiff_t | The signed difference of two pointers. It can't be a kernel's parameter.
{intptr_t,uintptr_t} | An integer that can hold a pointer. It can't be a kernel's parameter.
event_t | An asynchronous copy, to wait for with 'wait_group_events'.
cl_mem_fence_flags | Which memory a barrier or a fence orders.
`;

const IMAGES = `
image{1,2,3}d_t | An image in $1D.
image{1,2}d_array_t | An array of $1D images of one size.
image1d_buffer_t | A 1D image whose pixels lie in a buffer.
image2d{,_array}_depth_t | An 'image2d$1_t' with one depth value a pixel.
sampler_t | How an image is read: its coordinates, its edges and its filter.
`;

const MODERN = `
atomic_{int,uint,long,ulong,float,double,size_t,intptr_t,uintptr_t,ptrdiff_t} | A '$1' that only the
  atomic functions may touch.
atomic_flag | An atomic bit.
memory_order | How an atomic operation orders the accesses around it.
memory_scope | Which work-items an atomic operation or a fence concerns.
`;

const ENQUEUE = `
queue_t | A queue on the device.
ndrange_t | The sizes of a launch from the device.
clk_event_t | The event of a command that a kernel enqueued.
kernel_enqueue_flags_t | When a child kernel may start.
clk_profiling_info | Which times to capture of an event.
`;

export const TYPES: Builtin[] = [
  ...[...BUILTIN_TYPES.values()].flatMap(family),
  ...functions(
    `size_t as_{size_t,ptrdiff_t,intptr_t,uintptr_t}(gentype x) | The same bits, as '$1'.`,
  ),
  ...table('type', PLAIN),
  ...table('type', IMAGES, { need: NEEDS.images }),
  ...table('type', 'image2d{,_array}_msaa{,_depth}_t | A multi-sampled image from OpenGL.', {
    need: extension('cl_khr_gl_msaa_sharing'),
  }),
  ...table('type', MODERN, { need: NEEDS.modern }),
  ...table('type', ENQUEUE, { need: NEEDS.enqueue }),
  ...table('type', 'reserve_id_t | Packets set aside in a pipe.', { need: NEEDS.pipes }),
];
