import { InvalidArgumentError, Option } from 'commander';
import { compareJob, readPage } from '../../engine';
import {
  firstDifferences,
  heldOutput,
  readElement,
  SAME_PLACE_CAVEAT,
  type ComparedElement,
} from '../../shared/compare/element';
import { type CompareReport, type DeviceOutcome, parseLimit } from '../../shared/compare/model';
import {
  deviceLabel,
  elementText,
  outcomeOf,
  ratioText,
  SIMULATOR_SPEED,
  verdictText,
} from '../../shared/compare/wording';
import { problemsOf } from '../../shared/problem';
import type { Tolerance } from '../../shared/results/comparison';
import { parsePosition } from '../../shared/results/position';
import { formatRunningTime } from '../../shared/trace/untimed';
import type { CliCommand, Session } from '../command';
import { jobOptions, type JobOptions, jobRequest } from '../job-options';
import { OUTPUT_OPTIONS, type OutputOptions, planOutputs, withOutputs } from '../outputs';
import { sections, table } from '../terminal';

function limitOption(text: string): number {
  const limit = parseLimit(text);
  if (limit !== undefined) return limit;
  throw new InvalidArgumentError('Give a number from 0.');
}

interface Wanted {
  readonly buffer: string;
  readonly position: string;
}

function elementOption(text: string, earlier: readonly Wanted[] = []): Wanted[] {
  const [, buffer, position] = /^\s*([^[\s]+)\s*(\[.*\])\s*$/.exec(text) ?? [];
  if (buffer && position) return [...earlier, { buffer, position }];
  throw new InvalidArgumentError('Give a buffer and a place, such as "out[3, 17]".');
}

const LIMITS = { atol: 'absolute difference', rtol: 'relative difference', ulp: 'number of ULP' };

function timesText(outcomes: readonly DeviceOutcome[]): string {
  const reference = outcomes.find(({ role }) => role === 'reference');
  const rows = outcomes.map((outcome, i) => {
    const { device, role, buildNs, kernelNs, transferNs, clock } = outcome;
    const time = (ns?: number) =>
      role === 'failed' || ns === undefined ? '–' : formatRunningTime(ns);
    const note = clock === 'host' ? ' (host clock)' : '';
    const times = [buildNs, transferNs, kernelNs].map(time);
    const ratio = role === 'compared' ? ratioText(kernelNs, reference!.kernelNs) : '';
    return [`${i + 1}`, deviceLabel(device), ...times, ratio, outcomeOf(outcome) + note];
  });
  return table(
    ['', 'Device', 'Build', 'Transfers', 'Kernels', 'Relative', 'Outputs'],
    'rlrrrrl',
    rows,
  );
}

function buffersText(outcomes: readonly DeviceOutcome[]): string {
  const rows = outcomes.flatMap(({ buffers }, i) =>
    buffers.map((buffer) => [
      buffer.name,
      `${i + 1}`,
      verdictText(buffer),
      buffer.difference ? elementText(buffer.beyond ?? buffer.difference) : '',
    ]),
  );
  return rows.length
    ? table(['Buffer', 'Device', 'Against the reference', 'First'], 'lrll', rows)
    : '';
}

/** Those that the user named, or else the first difference in each buffer. */
async function readElements(
  { held, outcomes }: CompareReport,
  wanted: readonly Wanted[] | undefined,
  { engine, signal }: Session,
): Promise<ComparedElement[]> {
  if (!held) return [];
  const places =
    wanted?.map(({ buffer, position }) => ({
      buffer,
      index: parsePosition(position, heldOutput(held, buffer).shape),
    })) ?? firstDifferences(outcomes);
  return Promise.all(
    places.map((place) =>
      readElement({ held, outcomes }, place, (request) => readPage(engine, request, { signal })),
    ),
  );
}

function elementsText(elements: readonly ComparedElement[]): string {
  const tables = elements.map((element) =>
    table([elementText(element), 'Value'], 'll', [
      ...element.values.map(({ device, value }) => [`On ${device}`, value]),
      ...element.inputs.map((input) => [`Input ${elementText(input)}`, input.value]),
      ...element.otherInputs.map((name) => [`Input ${name}`, 'has another shape']),
    ]),
  );
  return sections(...tables, elements.some(({ inputs }) => inputs.length) ? SAME_PLACE_CAVEAT : '');
}

interface Options extends JobOptions, OutputOptions, Partial<Tolerance> {
  readonly simulator?: boolean;
  readonly element?: readonly Wanted[];
}

export const compare: CliCommand<Options> = {
  usage: 'compare <file>',
  summary: 'run a job on every matching device, and compare the times and outputs',
  keepsLocal: true,
  options: [
    ...jobOptions(),
    ...Object.entries(LIMITS).map(([name, what]) =>
      new Option(`--${name} <limit>`, `allow this ${what}`).argParser(limitOption),
    ),
    new Option('--simulator', `run it in Oclgrind too, which is ${SIMULATOR_SPEED}`),
    new Option(
      '--element <buffer[place]>',
      'show this element on every device, with the inputs there; may be repeated',
    ).argParser(elementOption),
    ...OUTPUT_OPTIONS,
  ],

  async run([file], { atol, rtol, ulp, simulator, element, ...options }, session) {
    const { engine, signal } = session;
    const tolerance = (atol ?? rtol ?? ulp) === undefined ? undefined : { atol, rtol, ulp };
    const request = { ...jobRequest(file!, options), ...planOutputs(file!, options), tolerance };
    const hold = element ? 'always' : 'differences';
    let report = await compareJob(engine, { ...request, simulator, hold }, { signal });
    // A slip in --element must not cost the comparison that has been made.
    const elements = report.stopped
      ? []
      : await readElements(report, element, session).catch((error: unknown) => {
          const problems = [...report.problems, ...problemsOf(error)];
          report = { ...report, status: 'failed', problems };
          return [];
        });
    const { outcomes, printf = '' } = report;
    const devices = outcomes.map(({ device: { name, platform, host }, ...outcome }) => ({
      name,
      platform,
      host,
      ...outcome,
    }));
    const text = outcomes.length
      ? sections(timesText(outcomes), buffersText(outcomes), elementsText(elements))
      : '';
    return withOutputs(
      { report, text, json: { printf, devices, elements } },
      file!,
      options,
      session,
    );
  },
};
