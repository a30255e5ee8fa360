import { COMMAND_TYPES } from '../../../../shared/opencl/command-types';
import { HOST_TYPES, type Command } from '../../../../shared/trace/model';

// How Intel's OpenCL Intercept Layer names and places its events.

export const INTERCEPT_MARK = 'clintercept_start_time';

/** With `ChromePerformanceTimingInStages`, a command is three events, in this order. */
const STAGE = / \((Queued|Submitted|Execution)\)$/;
type Stage = 'Queued' | 'Submitted' | 'Execution';

export function splitStage(name: string): [name: string, stage?: Stage] {
  const match = name.endsWith(')') && STAGE.exec(name);
  return match ? [name.slice(0, match.index), match[1] as Stage] : [name];
}

export const isCall = (name: string): boolean => /^cl[A-Z]/.test(name);

/** Queue 2 is thread `2.1`, or `-2` in older versions. */
export const queueNumberOf = (tid: unknown): number | undefined =>
  typeof tid === 'number' && (tid < 0 || Object.is(tid, -0) || !Number.isInteger(tid))
    ? Math.trunc(Math.abs(tid))
    : undefined;

/** In stages, each command has a thread of its own: `17.2` is the 17th, on queue 2. */
export const stagedQueueNumberOf = (tid: number): number => Number(String(tid).split('.')[1] ?? 0);

/** From `IOQ 0x55d0c8.0.0 Intel(R) UHD Graphics (CL_DEVICE_TYPE_GPU)`. */
export const deviceInQueueName = (name: string): string | undefined =>
  /^(?:IOQ|OOQ) \S+ (.+?)(?: \(CL_DEVICE_TYPE_[^)]*\))?$/.exec(name)?.[1];

const squashed = (name: string) => name.replace(/_/g, '').toUpperCase();

/** Most calls spell their command's type. */
const TYPE_OF_CALL = new Map<string, string>([
  ...COMMAND_TYPES.map((type) => [squashed(type.replace('CL_COMMAND_', '')), type] as const),
  ['MARKERWITHWAITLIST', 'CL_COMMAND_MARKER'],
  ['BARRIERWITHWAITLIST', 'CL_COMMAND_BARRIER'],
  ['MEMSETINTEL', 'CL_COMMAND_MEMFILL_INTEL'],
]);

function sizesIn(name: string, pattern: RegExp): number[] | undefined {
  return pattern.exec(name)?.[1]!.split(' x ').map(Number);
}

/**
 * A kernel is named as in `blur SIMD16 GWS[ 640 x 480 ] LWS[ 16 x 8 ]`, and anything else by its
 * call, as in `clEnqueueMapBuffer( RW; 4096 bytes )`. Which details are there depends on the options.
 */
export function describeCommand(name: string): Omit<Command, 'queue'> {
  const call = /^clEnqueue(\w+)/.exec(name);
  if (call) {
    const type = TYPE_OF_CALL.get(squashed(call[1]!)) ?? 'CL_COMMAND_UNKNOWN';
    const [, tag, bytes] = /\( (.*?)(?:; )?(?:(\d{1,15}) bytes)? \)$/.exec(name) ?? [];
    const label = tag ? `${call[0]}( ${tag} )` : call[0];
    return { type, label, bytes: bytes ? Number(bytes) : undefined };
  }
  const simd = / SIMD(\d{1,4})\b/.exec(name)?.[1];
  return {
    type: 'CL_COMMAND_NDRANGE_KERNEL',
    label: name.replace(/ (?:SIMD\d|REG\d|SLM=|TPM=|SPILL=|GWO\[|GWS\[|S?LWS\[).*/, ''),
    global: sizesIn(name, / GWS\[ (\d{1,15}(?: x \d{1,15}){0,2}) \]/),
    local: sizesIn(name, / LWS\[ (\d{1,15}(?: x \d{1,15}){0,2}) \]/),
    preferredMultiple: simd ? Number(simd) : undefined,
  };
}

const HOST_CALLS: readonly [RegExp, string][] = [
  [/^cl(?:Build|Compile|Link)Program\b/, HOST_TYPES.build],
  [/^cl(?:Finish|WaitForEvents)\b|[(;] blocking \)$/, HOST_TYPES.wait],
];

export const describeCall = (label: string): Omit<Command, 'queue'> => ({
  type: HOST_CALLS.find(([pattern]) => pattern.test(label))?.[1] ?? HOST_TYPES.work,
  label,
});
