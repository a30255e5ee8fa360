import { findFormat, type DataFormat } from '../../shared/data/formats';
import { isJobFile } from '../../shared/job/schema';
import type { JobPath, Problem, ProblemKind, Topic } from '../../shared/problem';

const LAUNCH_RULES = 'errors.md#before-the-launch';

/** The codes in that section's table. */
const RULE_CODES = [
  -4, -5, -10, -38, -40, -46, -49, -50, -51, -52, -53, -54, -55, -56, -59, -61, -63,
];

/** The launch rules, if one of them has this OpenCL code. */
export const ruleTopic = (code = 0): Topic | undefined =>
  RULE_CODES.includes(code) ? LAUNCH_RULES : undefined;

const FINDINGS: Partial<Record<ProblemKind, Topic>> = {
  'out-of-bounds': 'checking.md#accesses-out-of-bounds',
  race: 'checking.md#races',
  divergence: 'checking.md#divergent-barriers',
  uninitialized: 'checking.md#uninitialised-values',
  arithmetic: 'checking.md#faults-of-arithmetic',
};

const FORMATS: Record<DataFormat, Topic> = {
  npy: 'data.md#numpy',
  npz: 'data.md#numpy',
  csv: 'data.md#csv-and-tsv',
  tsv: 'data.md#csv-and-tsv',
  mtx: 'data.md#matrix-market',
  raw: 'data.md#raw-binary',
  png: 'data.md#png',
};

/** Over a path with its keys joined by slashes. The first that matches counts. */
const PARTS: readonly (readonly [RegExp, Topic])[] = [
  [/^expect/, 'data.md#expectations'],
  [/^buffers\/[^/]+\/init/, 'data.md'],
  [/^buffers\/[^/]+\/image/, 'types.md#images'],
  [/^buffers\/[^/]+\/type/, 'types.md'],
  [/^buffers\/[^/]+\/(in|offset|svm)$/, 'jobs.md#shared-memory'],
  [/^buffers/, 'jobs.md#buffers'],
  [/^steps.*\/\d+\/args\//, 'types.md#values'],
  [/^queues|^steps.*\/\d+\/(queue|id|after)\b/, 'jobs.md#queues-and-dependencies'],
  [/^steps.*\/\d+\/(count|origin|region|(to|from)O\w+)/, 'jobs.md#parts'],
  [/^steps/, 'jobs.md#steps'],
  [/^(programs|link|binary)/, 'jobs.md#programs'],
  [/^params/, 'jobs.md#expressions'],
  [/^device/, 'filters.md'],
  [/^tune/, 'tuning.md#the-space'],
  [/^lints/, 'lints.md#switching-a-rule-off'],
  [/^/, 'jobs.md'],
];

function partTopic(path: JobPath, message: string): Topic {
  const joined = path.join('/');
  if (!/^(buffers\/[^/]+\/init|expect\/[^/]+|steps.*\/data)\/file$/.test(joined))
    return PARTS.find(([pattern]) => pattern.test(joined))![1];
  const [format] = message.split(/[.,:]?(?:\s|$)/).flatMap((word) => findFormat(word) ?? []);
  return format && !message.startsWith("Can't read") ? FORMATS[format] : 'data.md';
}

/** The section that explains a problem. Nothing where that is not certain. */
export function topicOf(problem: Problem): Topic | undefined {
  const { kind, message, rule, code, path, file, line, severity } = problem;
  if (problem.manual) return problem.manual;
  if (rule) return `lints.md#${rule}`;
  if (problem.overrun) return 'errors.md#guard-bands';
  if (problem.element && !problem.occurrences && kind !== 'mismatch')
    return 'errors.md#warnings-about-outputs';
  if (FINDINGS[kind]) return FINDINGS[kind];
  const ofPart = path && partTopic(path, message);
  switch (kind) {
    case 'crash':
      return message.startsWith('Internal error') ? undefined : 'errors.md#after-a-fault';
    case 'timeout':
      if (problem.workItem) return 'checking.md#endless-loops';
      return code ? 'errors.md#after-a-fault' : 'errors.md#timeouts';
    case 'opencl':
      return 'errors.md#errors-from-the-driver';
    case 'launch':
      return ruleTopic(code) ?? (severity === 'error' ? ofPart : undefined);
    case 'build':
      if (ofPart || !(line || code)) return ofPart;
      return severity === 'error' ? 'errors.md#build-errors' : 'editor.md#diagnostics';
    case 'device':
      return path?.[0] === 'steps' ? undefined : ofPart;
    case 'mismatch':
      return problem.mismatch || path?.[0] === 'expect' ? 'data.md#expectations' : undefined;
    default:
      return ofPart ?? (file && isJobFile(file) ? 'jobs.md' : undefined);
  }
}

/** Of an application, whose crashes and failed calls are not those of a job. */
export function captureTopicOf({ kind, code, occurrences }: Problem): Topic {
  if (kind === 'crash' || kind === 'timeout') return 'capture.md#faults';
  if (kind === 'launch' && ruleTopic(code)) return LAUNCH_RULES;
  return kind === 'opencl' || code || occurrences ? 'capture.md#mistakes' : 'capture.md';
}
