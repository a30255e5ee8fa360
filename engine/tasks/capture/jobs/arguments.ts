import { ADDRESSING_MODES, FILTER_MODES, IMAGE_TYPES } from '../../../../shared/image-format';
import type { ArgValue } from '../../../../shared/job/schema';
import type { KernelArg } from '../../../../shared/kernel';
import { fail } from '../../../../shared/problem';
import { lanesOf } from '../../../../shared/types/lanes';
import { viewOf } from '../../../../shared/types/scalars';
import type { SeenArgument, SeenLaunch } from '../log/model';
import type { DataStore } from './data';
import { nameIn } from './memory';
import { valueAt } from './values';

/** Completes "Launch 1 of K has no job: ...". */
const cannot = (why: string): never => fail('input', why);

/** The job's value for an argument. `buffer` is the name of its memory. */
export function argumentOf(arg: KernelArg, seen: SeenArgument, buffer?: string): ArgValue {
  const { name, kind, layout } = arg;
  const { form, size, bytes, memory, sampler } = seen;
  if (memory?.kind === 'pipe') return cannot(`"${name}" is a pipe, which can't be replayed`);
  if (kind === 'other') return cannot(`"${name}" is a ${arg.type}, which a job can't supply`);
  if (form === 'unset')
    return cannot(`"${name}" was set through an extension, such as Intel's unified shared memory`);
  if (kind === 'local') return { local: Math.ceil(size / (layout?.size ?? 1)) };
  if (kind === 'value') {
    if (layout && layout.size <= bytes.length) return valueAt(layout, viewOf(bytes));
    return cannot(
      `"${name}" was given ${size} bytes, but its type ${arg.type} ${layout ? `has ${layout.size}` : 'is unknown'}`,
    );
  }
  if (sampler) {
    const [normalized, addressing, filter] = sampler;
    return {
      normalized: !!normalized,
      addressing: nameIn(ADDRESSING_MODES, addressing)!,
      filter: nameIn(FILTER_MODES, filter)!,
    };
  }
  if (buffer) return buffer;
  if (!bytes.some(Boolean)) return null;
  if (seen.released)
    return cannot(`the object that "${name}" was set to had been released before the launch`);
  if (form === 'pointer')
    return cannot(
      `"${name}" points at memory that clSVMAlloc did not give, as with fine-grained system SVM`,
    );
  return cannot(`"${name}" was made by an extension's function, which is not recorded`);
}

/** Addresses mean nothing in another process. */
export function refusePointersInside(launch: SeenLaunch, data: DataStore): void {
  const why = "it follows pointers that are stored inside SVM, and those can't be replayed";
  if (launch.followsPointers) cannot(why);
  const allocations = launch.args.flatMap(({ memory, bytes }) => {
    if (memory?.kind !== 'svm') return [];
    const from = viewOf(bytes).getBigUint64(0, true) - BigInt(memory.offset);
    return { from, to: from + BigInt(memory.size), file: launch.before[memory.id] };
  });
  for (const { file } of allocations)
    for (const chunk of file ? data.chunks(file, 8) : [])
      for (let at = 0; at + 8 <= chunk.length; at += 8) {
        const word = chunk.readBigUInt64LE(at);
        if (allocations.some(({ from, to }) => word >= from && word < to)) cannot(why);
      }
}

const WHOLE_NUMBERS: Record<number, string> = { 1: 'uchar', 2: 'ushort', 4: 'uint', 8: 'ulong' };

/** A kernel's declaration from what it was given, for a binary that does not describe itself. */
export function declarationOf({ kernel, args, before, after }: SeenLaunch): string {
  const structs: string[] = [];
  const parameters = args.map(({ form, size, memory, sampler }, i) => {
    const access = memory && before[memory.id] !== after[memory.id] ? 'write_only' : 'read_only';
    if (memory?.image) return `${access} ${nameIn(IMAGE_TYPES, memory.image.type)}_t arg${i}`;
    if (memory) return `global uchar *arg${i}`;
    if (sampler) return `sampler_t arg${i}`;
    if (form === 'empty') return `local uchar *arg${i}`;
    if (!WHOLE_NUMBERS[size]) structs.push(`typedef struct { uchar bytes[${size}]; } Arg${i};\n`);
    return `${WHOLE_NUMBERS[size] ?? `Arg${i}`} arg${i}`;
  });
  const note =
    '// The binary does not describe its arguments. These have the right sizes, and guessed types.\n';
  return `${note}${structs.join('')}kernel void ${kernel.name}(${parameters.join(', ')}) {}\n`;
}

/** What must stay the same about an argument, for the application's bytes to mean the same. */
export function signatureOf({ kind, layout, type }: KernelArg, sizeAlone = false): string {
  if (kind !== 'value' || !layout) return kind === 'image' ? type : kind;
  const lanes = lanesOf(layout).map(
    ({ scalar, offset }) => `${scalar.replace(/^u/, '')}@${offset}`,
  );
  return sizeAlone || lanes.length > 16
    ? `${layout.size} bytes`
    : lanes.join(' ').replace(/^(\w+)@0$/, '$1');
}
