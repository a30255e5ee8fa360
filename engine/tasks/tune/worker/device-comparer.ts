import {
  NDRange,
  Resources,
  type Buffer,
  type HostMemory,
  type Kernel,
} from '../../../../native-bridge';
import type { Expected } from '../../../worker/expect/expect';
import { createMemory } from '../../../worker/job/buffer';
import type { Runtime } from '../../../worker/runtime';

/** The host compares less than this in a few milliseconds, which is not worth a build. */
const LEAST_BYTES = 2 ** 20;
/** What the copy may take of the device's memory. */
const MEMORY_SHARE = 1 / 8;
/** Keeps the device's rounding from passing a value that the host would not. */
const MARGIN = 0.999;
const GROUP = 256;

// Negative floats count down from zero, so only those of one sign are held to `ulp` here.
const SOURCE = `
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
__kernel void compare(__global const BITS *actual, __global const BITS *expected,
                     __global int *differs, __global const ulong *counts, __global const REAL *limits) {
  size_t i = get_global_id(0);
  if (i >= counts[0] || actual[i] == expected[i]) return;
#ifdef AS_REAL
  REAL a = AS_REAL(actual[i]), e = AS_REAL(expected[i]);
  if (isnan(a) && isnan(e)) return;
  if (isfinite(a - e) && fabs(a - e) < limits[0] + limits[1] * fabs(e)) return;
  bool alike = isfinite(a) && isfinite(e) && signbit(a) == signbit(e);
  if (alike && abs_diff(actual[i], expected[i]) <= counts[1]) return;
#endif
  *differs = 1;
}`;

const FORMS = {
  float: {
    size: 4,
    Reals: Float32Array,
    options: '-D BITS=uint -D REAL=float -D AS_REAL=as_float',
  },
  double: {
    size: 8,
    Reals: Float64Array,
    options: '-D BITS=ulong -D REAL=double -D AS_REAL=as_double',
  },
  bytes: { size: 1, Reals: Float32Array, options: '-D BITS=uchar -D REAL=float' },
};
type Form = (typeof FORMS)[keyof typeof FORMS];

/** Compares large buffers on the device. It can only clear one: the host judges what is in doubt. */
export class DeviceComparer {
  private readonly kernels = new Map<Form, Kernel>();
  private readonly copies = new Map<HostMemory, Buffer>();

  constructor(
    private readonly runtime: Runtime,
    private readonly resources: Resources,
  ) {}

  /** Builds and uploads what `matches` will need. */
  prepare(target: Expected): void {
    const { runtime, resources } = this;
    const { device, context, queue } = runtime;
    const { slot, expected } = target;
    const fits =
      slot.byteLength >= LEAST_BYTES && slot.byteLength <= device.globalMemory * MEMORY_SHARE;
    const able = !device.simulator && device.profile === 'FULL_PROFILE';
    if (!fits || !able || !slot.output || slot.image) return;
    const form = this.formOf(target);
    if (!this.kernels.has(form)) {
      using program = context.createProgram(SOURCE);
      this.kernels.set(form, resources.own(program.build(form.options).createKernel('compare')));
    }
    const copy = createMemory(runtime, slot.byteLength, resources);
    queue.writeBuffer(copy, expected, { blocking: true }).release();
    this.copies.set(expected, copy);
  }

  /** Whether the buffer, as it is on the device now, is within the tolerance for certain. */
  matches(target: Expected): boolean {
    const { slot, expected, tolerance } = target;
    const copy = this.copies.get(expected);
    if (!copy) return false;
    const { context, queue } = this.runtime;
    const form = this.formOf(target);
    const count = slot.byteLength / form.size;
    const differs = new Int32Array(1);
    const ulp = Math.floor(Math.min(tolerance.ulp, Number.MAX_SAFE_INTEGER));
    using flag = context.createBuffer(differs);
    using counts = context.createBuffer(BigUint64Array.of(BigInt(count), BigInt(ulp)));
    using limits = context.createBuffer(
      new form.Reals([tolerance.atol * MARGIN, tolerance.rtol * MARGIN]),
    );
    const kernel = this.kernels.get(form)!.setArgs(slot.memory!, copy, flag, counts, limits);
    queue.launch(kernel, new NDRange([Math.ceil(count / GROUP) * GROUP])).release();
    queue.readBuffer(flag, differs, { blocking: true }).release();
    return !differs[0];
  }

  private formOf({ slot: { type } }: Expected): Form {
    const scalar = 'scalar' in type ? type.scalar : undefined;
    if (scalar === 'double' && this.runtime.device.fp64) return FORMS.double;
    return scalar === 'float' ? FORMS.float : FORMS.bytes;
  }
}
