import { basename } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { debugJob, watchLaunch } from '../../engine';
import {
  itemText,
  parseItem,
  WATCH_BUFFER,
  type Breakpoint,
  type DebugReport,
  type DebugRequest,
  type JobValue,
  type Stop,
} from '../../shared/debug/model';
import { CHECK_TIME_FACTOR } from '../../shared/check/model';
import { formatCount, formatShape, plural } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail, problem } from '../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS } from '../../shared/task';
import type { CliCommand, Outcome, Session } from '../command';
import { countUpTo, jobOptions, jobRequest, type JobOptions } from '../job-options';
import { shortened } from '../outcome';
import { OUTPUT_OPTIONS, planOutputs, withOutputs, type OutputOptions } from '../outputs';
import { headline } from '../run-text';
import { paint, plain, sections } from '../terminal';

const VALUE_COLUMNS = 160;

interface DebugOptions
  extends JobOptions, OutputOptions, Pick<DebugRequest, 'item' | 'wrote' | 'events' | 'passes'> {
  readonly break?: Breakpoint;
  readonly launch?: number;
  readonly if?: string;
  readonly first?: boolean;
  readonly watch?: string[];
  readonly all?: string;
}

function invalid(message: string): never {
  throw new InvalidArgumentError(message);
}

function lineIn(text: string, earlier: Breakpoint | undefined): Breakpoint {
  if (earlier) invalid('Give one line.');
  const [, file, line] = /^(?:(.+):)?(\d{1,9})$/s.exec(text.trim()) ?? [];
  return Number(line)
    ? { file, line: Number(line) }
    : invalid('Write it as LINE or SOURCE:LINE. Lines count from 1.');
}

function elementIn(text: string): DebugRequest['wrote'] {
  const [, buffer, index] = /^\s*([^[\s]+)\s*\[\s*(\d{1,15})\s*\]\s*$/.exec(text) ?? [];
  return buffer ? { buffer, index: Number(index) } : invalid('Write it as BUFFER[INDEX].');
}

function valueText(value: JobValue): string {
  if (value === null) return '?';
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`;
  if (typeof value !== 'object') return String(value);
  return `{${Object.entries(value)
    .map(([name, part]) => `${name}: ${valueText(part)}`)
    .join(', ')}}`;
}

/** After the first stop, only the variables that have changed. */
function stopText(stop: Stop, index: number, stops: readonly Stop[]): string {
  const linesOf = ({ variables, unset, watches = {} }: Stop) => [
    ...Object.entries(variables).map(
      ([name, value]) =>
        `${name} = ${unset.includes(name) ? 'not set' : value === null ? 'null' : valueText(value)}`,
    ),
    ...Object.entries(watches).map(([name, value]) => `${name} = ${valueText(value)}`),
  ];
  const before = new Set(index ? linesOf(stops[index - 1]!) : []);
  const lines = linesOf(stop)
    .filter((line) => !before.has(line))
    .map((line) => `  ${line.length > VALUE_COLUMNS ? `${line.slice(0, VALUE_COLUMNS)}…` : line}`);
  const callers = stop.calls.map(
    ({ line }, i) => `, called by ${stop.stack[i + 1]} on line ${line}`,
  );
  const place = `${basename(stop.file)}:${stop.line} in ${stop.stack[0]}${callers.join('')}`;
  return [`${paint('bold', `Stop ${index + 1}`)} at ${plain(place)}`, ...lines.map(plain)].join(
    '\n',
  );
}

function debugText(report: DebugReport): string {
  const { recording, stops = [], said, printf } = report;
  if (!recording) return headline(report);
  const { kernel, launch, global, item } = recording;
  const summary = `Launch ${launch}, ${kernel} over ${formatShape(global)}, work-item ${itemText(item)}: ${plural(stops.length, 'stop')}.`;
  const changes = stops.length > 1 ? ' After the first, only what has changed is shown.' : '';
  return sections(
    headline(report),
    plain(printf).trimEnd(),
    plain([stops.length > 0 && said, summary + changes].filter(Boolean).join('\n')),
    stops.map(stopText).join('\n\n'),
  );
}

async function watchAll(file: string, options: DebugOptions, session: Session): Promise<Outcome> {
  const { break: at, all: expression, launch, save } = options;
  if (save?.length !== 1 || save[0]!.buffer !== WATCH_BUFFER)
    fail('input', `--all makes one buffer. Save it with --save ${WATCH_BUFFER}=FILE.`);
  planOutputs(file, options);
  const request = { ...jobRequest(file, options), launch, at: at!, expression: expression! };
  const report = await watchLaunch(session.engine, request, { signal: session.signal });
  const text = sections(headline(report), report.said && plain(report.said));
  return withOutputs(
    { report, text, json: { stops: [], said: report.said } },
    file,
    options,
    session,
  );
}

export const debug: CliCommand<DebugOptions> = {
  usage: 'debug <file>',
  summary: "list a work-item's variables each time that it arrives at a line",
  options: [
    new Option('--break <[source:]line>', 'the line to stop before').argParser(lineIn),
    new Option('--item <x[,y[,z]]>', "the work-item's global ids (the first)").argParser(
      (text) => parseItem(text) ?? invalid('Give one to three whole numbers, as in 3,17.'),
    ),
    new Option(
      '--launch <n>',
      "which of the job's launches, from 1 (the first that has the line)",
    ).argParser(countUpTo(LIMITS.commands)),
    new Option('--if <condition>', 'stop only where this is true'),
    new Option('--first', 'take the first work-item that stops there').conflicts('item'),
    new Option('--watch <expression>', 'list its value too').argParser(
      (text, earlier: string[] = []) => [...earlier, text],
    ),
    new Option('--wrote <buffer[index]>', 'stop at the last store to this element')
      .argParser(elementIn)
      .conflicts(['break', 'item', 'launch', 'if', 'first']),
    new Option(
      '--all <expression>',
      `make the buffer "${WATCH_BUFFER}" of its value in every work-item`,
    ).conflicts(['item', 'if', 'first', 'watch', 'wrote', 'trace']),
    new Option(
      '--events <n>',
      `the most events to record of the work-item (${formatCount(LIMITS.debugEvents)})`,
    ).argParser(countUpTo(LIMITS.mostDebugEvents)),
    new Option('--passes <n>', 'end a work-item after this many passes of loops').argParser(
      countUpTo(Number.MAX_SAFE_INTEGER),
    ),
    ...jobOptions(
      `end the recording after this long (${DEFAULT_TIMEOUT_SECONDS * CHECK_TIME_FACTOR})`,
    ),
    ...OUTPUT_OPTIONS,
  ],

  async run([file], options, session) {
    const { item, launch, wrote, events, passes, first, watch: list = [] } = options;
    if (!options.break && !wrote) fail('input', 'Name a line to stop at, as in --break 12.');
    if (options.all !== undefined) return watchAll(file!, options, session);
    const breakpoint = options.break && { ...options.break, condition: options.if };
    const request: DebugRequest = {
      ...jobRequest(file!, options),
      ...planOutputs(file!, options),
      ...{ item, launch, wrote, events, passes, list },
      ...(breakpoint && (first ? { where: breakpoint } : { breakpoints: [breakpoint] })),
      whole: options.trace !== undefined,
    };
    const made = await debugJob(session.engine, request, { signal: session.signal });
    const { recording, said, leftOut, printf, stops = [] } = made;
    const notes = [...(!stops.length && said ? [said] : []), ...leftOut];
    const warnings = notes.map((note) => problem('launch', note, { severity: 'warning' }));
    const report = { ...made, problems: [...made.problems, ...warnings] };
    const json = {
      printf,
      stops: stops.map((stop) => ({ ...shortened(stop), calls: stop.calls.map(shortened) })),
      kernel: recording?.kernel,
      launch: recording?.launch,
      leftOut,
    };
    return withOutputs(
      { report, json, text: session.json ? undefined : debugText(report) },
      file!,
      options,
      session,
    );
  },
};
