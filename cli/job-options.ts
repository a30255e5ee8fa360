import { InvalidArgumentError, Option } from 'commander';
import { formatCount } from '../shared/format';
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, type JobRequest } from '../shared/task';

export type JobOptions = Pick<JobRequest, 'device' | 'kernel' | 'set' | 'options' | 'timeout'>;

/** Splits `NAME=VALUE`. `form` is how the option's help writes it. */
export function splitPair(text: string, form: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError(`Write it as ${form}.`);
  return [name.trim(), value];
}

function collectPair(text: string, pairs: Record<string, string> = {}) {
  const [name, value] = splitPair(text, 'NAME=VALUE');
  return { ...pairs, [name]: value };
}

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${MAX_TIMEOUT_SECONDS}.`);
}

export const countUpTo = (most: number) => (text: string) => {
  if (/^\d+$/.test(text) && +text >= 1 && +text <= most) return +text;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${formatCount(most)}.`);
};

export const DEVICE_OPTION = new Option('--device <filter>', 'choose the device, as in "gpu fp64"');
export const BUILD_OPTION = new Option('--options <text>', "build options, after the job's own");
export const SET_OPTION = new Option('--set <name=value>', 'change a param').argParser(collectPair);

export const timeoutOption = (help: string) =>
  new Option('--timeout <seconds>', help).argParser(parseSeconds);

/** The options of every command that runs a job. `timeout` says what its `--timeout` ends. */
export const jobOptions = (timeout = `end a run after this long (${DEFAULT_TIMEOUT_SECONDS})`) => [
  DEVICE_OPTION,
  new Option('--kernel <name>', 'run this kernel alone'),
  SET_OPTION,
  BUILD_OPTION,
  timeoutOption(timeout),
];

export function jobRequest(file: string, given: JobOptions): JobRequest {
  const { device, kernel, set, options, timeout } = given;
  return { file, device, kernel, set, options, timeout };
}
