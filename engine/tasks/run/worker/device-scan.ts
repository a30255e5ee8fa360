import { Buffer, NDRange, type Kernel } from '../../../../native-bridge';
import type { ScalarName } from '../../../../shared/types/model';
import type { Slot } from '../../../worker/job/buffer';
import type { Runtime } from '../../../worker/runtime';

/** The kernel is built only once the host's scans have taken about as long as the build would. */
const HOST_BUDGET = 256 * 2 ** 20;
const LEAST_BYTES = 4 * 2 ** 20;
const WORDS_AN_ITEM = 16;
const GROUP = 64;

/** Adding 1 to an exponent of all ones, and to no other, carries into the sign bit. */
const SOURCE = `
__kernel void scan(__global const uint *words, ulong count, uint2 exponents, __global int *found) {
  uint16 mask = exponents.xyxyxyxyxyxyxyxy, one = mask & ~(mask << 1);
  uint16 block = vload16(0, words + min((ulong)get_global_id(0) * ${WORDS_AN_ITEM}, count - ${WORDS_AN_ITEM}));
  uint16 signs = ((block & mask) + one) & (mask + one);
  uint8 a = signs.lo | signs.hi;
  uint4 b = a.lo | a.hi;
  if (b.x | b.y | b.z | b.w) *found = 1;
}`;

/** In the even and the odd 32-bit words. */
const EXPONENTS: Partial<Record<ScalarName, Uint32Array>> = {
  half: Uint32Array.of(0x7c007c00, 0x7c007c00),
  float: Uint32Array.of(0x7f800000, 0x7f800000),
  double: Uint32Array.of(0, 0x7ff00000),
};

/** The flag is kept too: a GPU takes longer to allocate it than to scan. */
const scanners = new Map<Runtime, { kernel: Kernel; flag: Buffer }>();
let hostBytes = 0;

function scannerOf(runtime: Runtime) {
  if (!scanners.has(runtime)) {
    using program = runtime.context.createProgram(SOURCE);
    program.build('');
    const flag = runtime.context.createBuffer(4);
    scanners.set(runtime, { kernel: program.createKernel('scan'), flag });
  }
  return scanners.get(runtime)!;
}

/**
 * Whether the device has looked at a large buffer and found no NaN or Inf. On the host, that scan
 * takes a quarter as long as the rest of a run.
 */
export function isFiniteOnDevice({ type, memory, byteLength }: Slot, runtime: Runtime): boolean {
  const { device, queue } = runtime;
  const exponents = 'scalar' in type && EXPONENTS[type.scalar];
  const able = !device.simulator && device.maxWorkGroupSize >= GROUP;
  const suitable = byteLength >= LEAST_BYTES && byteLength % 4 === 0;
  if (!exponents || !able || !suitable || !(memory instanceof Buffer)) return false;
  if ((hostBytes += byteLength) <= HOST_BUDGET) return false;

  const count = byteLength / 4;
  const found = new Int32Array(1);
  const { kernel, flag } = scannerOf(runtime);
  queue.writeBuffer(flag, found, { blocking: true }).release();
  kernel.setArgs(memory, BigUint64Array.of(BigInt(count)), exponents, flag);
  queue
    .launch(kernel, new NDRange([Math.ceil(count / WORDS_AN_ITEM / GROUP) * GROUP], [GROUP]))
    .release();
  queue.readBuffer(flag, found, { blocking: true }).release();
  return !found[0];
}
