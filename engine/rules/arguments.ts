import { plural } from '../../shared/format';
import type { ArgValue, LaunchStep } from '../../shared/job/schema';
import type { KernelArg, KernelInfo } from '../../shared/kernel';
import { violation } from '../../shared/opencl/violation';
import type { Fix, JobPath } from '../../shared/problem';
import { didYouMean, nearest } from '../../shared/text/suggest';

interface Call {
  readonly given: NonNullable<LaunchStep['args']>;
  readonly kernel: KernelInfo;
  /** The job's buffers. */
  readonly buffers: readonly string[];
  /** Leads to `given`. */
  readonly path: JobPath;
}

const namesOf = ({ args }: KernelInfo) => args.map(({ name }) => name);
const takes = (kernel: KernelInfo) => `It takes ${namesOf(kernel).join(', ') || 'none'}.`;

const IN_ORDER =
  'A list goes to the parameters in order. If the mistake is not at its end, the values after it go to the wrong ones.';

function noneTooMany({ given, kernel, path }: Call): void {
  const { length } = kernel.args;
  if (!Array.isArray(given) || given.length <= length) return;
  const message = `Kernel ${kernel.name} is given ${plural(given.length, 'argument')}. ${takes(kernel)}`;
  const title = `Remove the last ${given.length - length > 1 ? `${given.length - length} arguments` : 'argument'}`;
  const fixes = [{ title, job: [{ path, value: given.slice(0, length) }] }];
  violation('CL_INVALID_ARG_INDEX', message, {
    path: [...path, length],
    hints: length ? [IN_ORDER] : undefined,
    fixes,
  });
}

function noneUnknown({ given, kernel, path }: Call): void {
  if (Array.isArray(given)) return;
  const names = namesOf(kernel);
  const unknown = Object.keys(given).find((key) => !names.includes(key));
  if (unknown === undefined) return;
  const unset = names.filter((name) => !Object.hasOwn(given, name));
  const meant = nearest(unknown, unset);
  const removal = { path: [...path, unknown] };
  const fix: Fix = meant
    ? {
        title: `Rename it to ${meant}`,
        job: [{ path: [...path, meant], value: given[unknown] }, removal],
      }
    : { title: 'Remove it', job: [removal] };
  const help = didYouMean(unknown, unset) || ` ${takes(kernel)}`;
  const message = `Kernel ${kernel.name} has no argument "${unknown}".${help}`;
  violation('CL_INVALID_ARG_INDEX', message, { path: removal.path, fixes: [fix] });
}

function firstValue({ name, kind, layout }: KernelArg, buffers: readonly string[]) {
  if (kind === 'value') return layout?.kind === 'scalar' ? 1 : undefined;
  return kind !== 'local' && buffers.includes(name) ? name : undefined;
}

/** A job may have PoCL's name for a parameter, such as `_cl_step`. */
function withOwnNames(call: Call): Call {
  if (Array.isArray(call.given)) return call;
  const given = Object.entries(call.given).map(
    ([key, value]) => [key.replace(/^_cl_/, ''), value] as const,
  );
  return { ...call, given: Object.fromEntries(given) };
}

/** The job's value for each parameter, in the kernel's order, and its key in the job. */
export function matchArguments(written: Call): [string | number, ArgValue][] {
  const call = withOwnNames(written);
  noneTooMany(call);
  noneUnknown(call);
  const { given, kernel, buffers, path } = call;
  const keyed = kernel.args.map((arg, i) => ({ arg, key: Array.isArray(given) ? i : arg.name }));
  const missing = keyed.filter(({ key }) => !Object.hasOwn(given, key));
  if (!missing.length) {
    return keyed.map(({ key }) => [key, (given as Record<string | number, ArgValue>)[key]!]);
  }
  const list = missing.map(({ arg }) => `"${arg.name}" (${arg.type})`).join(', ');
  const job = missing.map(({ arg, key }) => ({
    path: [...path, key],
    value: firstValue(arg, buffers),
  }));
  const settings = missing.map(({ arg }, i) => `${arg.name} = ${job[i]!.value}`).join(', ');
  const title = `Add ${settings}${job.some(({ value }) => value === 1) ? ' (1 is a placeholder)' : ''}`;
  const hints = Array.isArray(given) && given.length ? [IN_ORDER] : undefined;
  const fixes = job.every(({ value }) => value) ? [{ title, job }] : undefined;
  const message = `Kernel ${kernel.name} is given no value for ${list}.`;
  return violation('CL_INVALID_KERNEL_ARGS', message, { path, hints, fixes });
}
