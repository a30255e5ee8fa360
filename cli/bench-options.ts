import { InvalidArgumentError, Option } from 'commander';
import { CACHE_MODES, MAX_SAMPLES, type BenchRequest } from '../shared/bench/model';
import { parseSweepValues } from '../shared/bench/sweep';
import { formatCount } from '../shared/format';
import type { Label } from '../shared/history/model';
import { messageOf } from '../shared/problem';
import { DEFAULT_RULE } from '../shared/statistics/stopping';
import { parseSeconds, splitPair, type JobOptions } from './job-options';

export interface BenchOptions
  extends
    JobOptions,
    Label,
    Pick<BenchRequest, 'cache' | 'minSamples' | 'maxNoise' | 'sweep' | 'count'> {
  readonly maxTime?: number;
  readonly against?: string;
  readonly baseline?: string;
  readonly saveBaseline?: string;
  readonly tolerance?: number;
}

function parseSamples(text: string): number {
  const [count, least] = [Number(text), DEFAULT_RULE.minSamples];
  if (Number.isInteger(count) && count >= least && count <= MAX_SAMPLES) return count;
  throw new InvalidArgumentError(
    `Give a whole number from ${least} to ${formatCount(MAX_SAMPLES)}.`,
  );
}

function parsePercent(text: string): number {
  const percent = Number(text.replace(/%$/, ''));
  if (percent > 0 && percent < Infinity) return percent / 100;
  throw new InvalidArgumentError('Give a percentage above 0, such as 2.5.');
}

function parseSweep(text: string, earlier: unknown): BenchRequest['sweep'] {
  if (earlier) throw new InvalidArgumentError('Sweep one param; "clwb tune" searches several.');
  const [param, values] = splitPair(text, 'NAME=VALUES');
  try {
    return { param, values: parseSweepValues(values) };
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

const { minSamples, maxSeconds, maxNoise } = DEFAULT_RULE;

export const LABEL_OPTIONS = [
  new Option('--name <text>', 'name the entry in the history'),
  new Option('--note <text>', 'keep a note with the entry'),
];

export const BENCH_OPTIONS = [
  new Option('--cache <mode>', 'cold empties the caches before each sample (warm)').choices(
    CACHE_MODES,
  ),
  new Option('--min-samples <count>', `take at least this many (${minSamples})`).argParser(
    parseSamples,
  ),
  new Option('--max-time <seconds>', `stop sampling after this long (${maxSeconds})`).argParser(
    parseSeconds,
  ),
  new Option('--max-noise <percent>', `stop under this deviation (${maxNoise * 100})`).argParser(
    parsePercent,
  ),
  new Option('--sweep <name=values>', 'measure at each value of a param: N=64,96 or N=64:4096:x2')
    .argParser(parseSweep)
    .conflicts(['baseline', 'saveBaseline', 'save']),
  new Option(
    '--against <other>',
    'measure in turns with another job, a source or an entry (#3); fail if the outputs differ',
  ).conflicts(['sweep', 'baseline']),
  new Option('--no-count', "don't count bytes and flops: use only the job's own"),
  new Option('--baseline <file>', 'fail if slower than this baseline'),
  new Option('--save-baseline <file>', 'write a baseline, if all goes well'),
  new Option(
    '--tolerance <percent>',
    'the change that counts as none (2 on a GPU, 10 on a CPU)',
  ).argParser(parsePercent),
];
