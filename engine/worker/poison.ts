import type { DeviceDescription } from '../../shared/device/model';
import { formatDuration } from '../../shared/format';
import type { Problem } from '../../shared/problem';

/** The calls in which a fault of an earlier kernel comes to light. */
const WAITS = /^cl(Finish|WaitForEvents|GetEvent\w*Info|Enqueue(Read|Map)\w+)$/;
/** NVIDIA's own code for a bad access. */
const ILLEGAL_ACCESS = -9999;
/** What they then return. Any other code means what it says. */
const FAULTS = new Set([-5, -14, -36, ILLEGAL_ACCESS]);
/** Windows resets a GPU after two seconds. Other systems wait longer. */
const WATCHDOG_MS = 1500;

const WATCHDOG_HINTS = [
  'A GPU that drives a display is reset when one launch runs for more than a few seconds: 2 by default on Windows. Split the work into shorter launches, or use a GPU with no display.',
  'If the kernel should be quick, look for a loop that never ends. A bad access late in a long launch gives the same code: Check tells them apart.',
];

/**
 * A GPU survives a kernel's bad access or its own reset, and reports either as some error from the
 * next wait. Only `silentMs`, the time since a command was last seen to complete, tells them apart.
 */
export function explainFault(
  problem: Problem,
  { types, simulator }: Pick<DeviceDescription, 'types' | 'simulator'>,
  silentMs: number,
): Problem {
  const { call = '', code = 0, name } = problem;
  if (!WAITS.test(call) || !FAULTS.has(code)) return problem;
  const answer = `${call} returned ${name} (${code})`;
  const gpu = types.includes('gpu') && !simulator;
  if (gpu && code !== ILLEGAL_ACCESS && silentMs >= WATCHDOG_MS) {
    const message = `A kernel was probably stopped by the system's watchdog: ${answer} after ${formatDuration(silentMs * 1e6)}.`;
    return { ...problem, kind: 'timeout', message, hints: WATCHDOG_HINTS };
  }
  const hints =
    code === ILLEGAL_ACCESS
      ? []
      : ['A launch that needs more memory than the device has free can end the same way.'];
  return { ...problem, kind: 'crash', message: `A kernel failed on the device: ${answer}.`, hints };
}

/**
 * After a fault NVIDIA's driver fails every call, even in a new context, and it may report the
 * fault from any call. So no error from a driver is trusted to have left it whole.
 */
export const poisonsDriver = ({ kind, call }: Problem): boolean =>
  kind === 'crash' || kind === 'opencl' || (kind === 'timeout' && call !== undefined);
