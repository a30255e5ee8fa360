import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { extname, relative, resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { findKnobs, planTuning, tuneJob, writeTrials } from '../../engine';
import { checkWritable, writeWhole } from '../../engine/data/files';
import { deviceLabel } from '../../shared/compare/wording';
import { formatCount } from '../../shared/format';
import { applyJobEdits } from '../../shared/job/edit';
import { isJobFile } from '../../shared/job/schema';
import { LIMITS } from '../../shared/limits';
import { fail, problemsOf } from '../../shared/problem';
import { withMarkOf, decodeText } from '../../shared/text/utf8';
import {
  DEFAULT_TRIALS,
  PATIENCE,
  STRATEGY_NAMES,
  type TuneProgress,
  type TuneReport,
  type TuneRequest,
} from '../../shared/tune/model';
import { compileFilter } from '../../shared/tune/rows';
import { gainOf, tuningCaveats } from '../../shared/tune/verdict';
import type { CliCommand } from '../command';
import { idleNodes } from '../hosts';
import { jobOptions, jobRequest, parseSeconds, type JobOptions } from '../job-options';
import {
  collectKnob,
  knobsHint,
  knobsText,
  withKnobs,
  type KnobbedFiles,
  type KnobChoices,
} from '../knobs';
import { printProblems } from '../outcome';
import { checkTarget } from '../target';
import { plain, sections, showStatus } from '../terminal';
import { progressText, tuneText } from '../tune-text';

type Options = JobOptions &
  Pick<
    TuneRequest,
    'strategy' | 'seed' | 'trials' | 'seconds' | 'fresh' | 'workers' | 'eachDevice'
  > & {
    csv?: string;
    t4?: string;
    apply?: boolean;
    knobs?: boolean;
    knob?: KnobChoices;
    filter?: string;
  };

const whole = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && +text >= least && +text <= most) return +text;
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${formatCount(most)}.`);
};

/** The files of the second search and later ones are numbered: `trials-2.csv`. */
function numbered(path: string, index: number): string {
  const stem = path.slice(0, path.length - extname(path).length);
  return index ? `${stem}-${index + 1}${extname(path)}` : path;
}

function searchJson(report: TuneReport) {
  const { space, best = null, baselineNs, finalists, results, resumed, savedIn, devices } = report;
  const judged = {
    gain: gainOf(report),
    turns: report.turns,
    ended: report.ended,
    caveats: tuningCaveats(report),
  };
  return { best, baselineNs, ...judged, finalists, results, resumed, space, savedIn, devices };
}

function otherJson(report: TuneReport) {
  const { name, platform, host } = report.device ?? {};
  return { status: report.status, device: { name, platform, host }, ...searchJson(report) };
}

/** Writes the files that the options ask for, and says so in `notes`. */
function writeOut(
  file: string,
  options: Options,
  report: TuneReport,
  notes: string[],
  { texts: edited = {}, before = {} }: Partial<KnobbedFiles> = {},
): void {
  for (const format of ['csv', 't4'] as const) {
    for (const [index, { results, device }] of [report, ...(report.others ?? [])].entries()) {
      if (options[format] === undefined || !results.length) continue;
      const path = numbered(options[format], index);
      writeTrials(results, format, path);
      notes.push(`Wrote ${path}${report.others ? ` for ${deviceLabel(device!)}` : ''}`);
    }
  }
  if (!options.apply || report.status !== 'ok') return;
  const verdict = gainOf(report)?.verdict;
  if (verdict === 'own' || verdict === 'slower') {
    notes.push(`Nothing tried was faster, so ${file} is left as it is.`);
    return;
  }
  const job = resolve(file);
  const sources = Object.keys(edited).filter((path) => path !== job);
  const files = [...sources, job].map((path) => {
    const bytes = readFileSync(path);
    if (!isUtf8(bytes))
      fail(
        'input',
        `${relative('.', path)} is not UTF-8, and rewriting would damage it. Save it as UTF-8.`,
      );
    if (path in edited && decodeText(bytes) !== before[path])
      fail('input', `${relative('.', path)} has changed during the search, so nothing is applied.`);
    checkWritable(path);
    const text = edited[path] ?? decodeText(bytes);
    return [
      path,
      withMarkOf(bytes, path === job ? applyJobEdits(text, report.best!.edits) : text),
    ] as const;
  });
  for (const [path, text] of files) writeWhole(path, text);
  for (const path of sources) notes.push(`Made the knobs overridable in ${relative('.', path)}`);
  notes.push(
    `Applied to ${file}${report.others ? `: the winner of ${deviceLabel(report.device!)}` : ''}`,
  );
  const { set = {}, kernel, options: flags } = jobRequest(file, options);
  if (Object.keys(set).length || kernel || flags)
    notes.push(
      'It won with --set, --kernel or --options, which are not written. Without them it may lose.',
    );
}

export const tune: CliCommand<Options> = {
  usage: 'tune <file>',
  summary: "search the job's tune space, or its local sizes, for the fastest correct one",
  takesLateHosts: true,
  options: [
    ...jobOptions(
      `end a candidate's run after this long (${PATIENCE.times} times the job's own, at least ${PATIENCE.seconds})`,
    ),
    new Option('--knobs', "list the source's macros that could be tuned, and run nothing"),
    new Option('--knob <name[=values]>', 'tune this macro too, as in TILE or TILE=8,16').argParser(
      collectKnob,
    ),
    new Option('--strategy <name>', 'how to choose candidates (guided)').choices(STRATEGY_NAMES),
    new Option('--seed <number>', 'of the random choices (0)').argParser(whole(0, 2 ** 32 - 1)),
    new Option('--trials <count>', `stop at this many trials (${DEFAULT_TRIALS})`).argParser(
      whole(1, LIMITS.trials),
    ),
    new Option('--seconds <seconds>', 'start no trial after this long').argParser(parseSeconds),
    new Option('--workers <count>', 'build this many candidates at once for each device').argParser(
      whole(1, LIMITS.tuningWorkers),
    ),
    new Option('--each-device', "find a winner for every device, not only for each machine's best"),
    new Option('--fresh', 'set the saved results aside instead of resuming'),
    new Option('--filter <condition>', 'list the trials that meet it, as in "TILE > 8 && ms < 2"'),
    new Option('--csv <file>', 'write the results as CSV'),
    new Option('--t4 <file>', 'write the results in the T4 format'),
    new Option('--apply', 'write the winner to the job, if it is faster'),
  ],

  async run([file], options, session) {
    const { engine, signal } = session;
    const given = jobRequest(file!, options);
    if (options.knobs) {
      const report = await findKnobs(engine, given, { signal });
      const { knobs, status } = report;
      return { report, json: { knobs }, text: status === 'ok' ? knobsText(knobs) : '' };
    }
    const { strategy, seed, trials, seconds, fresh, workers, csv, t4, apply } = options;
    if (apply && !isJobFile(file!))
      fail('input', '--apply needs a job file to write the winner to.');
    checkTarget('--csv', csv, file!);
    checkTarget('--t4', t4, file!);
    if (apply) checkWritable(file!);

    const knobbed = options.knob && (await withKnobs(given, options.knob, session));
    const request = {
      ...given,
      ...(knobbed && { file: knobbed.file, texts: knobbed.texts }),
      strategy,
      seed,
      trials,
      seconds,
      fresh,
      workers,
      allHosts: true,
      eachDevice: options.eachDevice,
    };
    const planned = options.filter && (await planTuning(engine, request, { signal })).space;
    if (planned)
      compileFilter(
        options.filter!,
        planned.axes.map(({ name }) => name),
      );
    const told = new Set<string>();
    const onProgress = (progress: TuneProgress) => {
      const news = session.json
        ? []
        : (progress.problems ?? []).filter(({ message }) => !told.has(message));
      if (news.length) showStatus('');
      printProblems(news);
      for (const { message } of news) told.add(message);
      showStatus(progressText(progress));
    };
    let report = await tuneJob(engine, request, { signal, onProgress });
    showStatus('');
    report = { ...report, problems: [...report.problems, ...idleNodes(engine, report)] };
    const notes: string[] = [];
    try {
      writeOut(file!, options, report, notes, knobbed);
    } catch (error) {
      report = {
        ...report,
        status: 'failed',
        problems: [...report.problems, ...problemsOf(error)],
      };
    }
    const untuned =
      !session.json && !report.stopped && (report.space?.localSizes ?? true) && !knobbed;
    const hint = untuned && knobsHint((await findKnobs(engine, given, { signal })).knobs);
    const texts = [report, ...(report.others ?? [])].map((each) => tuneText(each, options.filter));
    return {
      report: { ...report, problems: report.problems.filter(({ message }) => !told.has(message)) },
      text: sections(...texts, plain(notes.join('\n')), hint),
      json: { ...searchJson(report), others: report.others?.map(otherJson) },
    };
  },
};
