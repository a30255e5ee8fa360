import { mkdirSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { compareVersions, HistoryFolder, prepareRestore, type Engine } from '../../engine';
import { checkWritable, writeWhole } from '../../engine/data/files';
import { Documents } from '../../engine/source/documents';
import { diffVersions } from '../../shared/history/diff';
import { compareEntries, referenceOf } from '../../shared/history/judge';
import { changedParams } from '../../shared/history/log';
import type { Label } from '../../shared/history/model';
import { BUILT_ASPECTS, type BuiltAspect } from '../../shared/history/versions';
import { fail } from '../../shared/problem';
import { LABEL_OPTIONS } from '../bench-options';
import type { CliCommand, Outcome, Session } from '../command';
import { builtChangesText, entryText, historyText, sourceChangesText } from '../history-text';
import { DEVICE_OPTION } from '../job-options';
import { plain, sections } from '../terminal';

interface Options extends Label {
  readonly show?: number;
  readonly against?: number;
  readonly diff?: 'source' | BuiltAspect;
  readonly device?: string;
  readonly label?: number;
  readonly pin?: number;
  readonly unpin?: boolean;
  readonly restore?: number;
  readonly delete?: number;
}

const OK = { status: 'ok', problems: [] } as const;

function parseId(text: string): number {
  if (/^#?[1-9]\d{0,9}$/.test(text)) return Number(text.replace('#', ''));
  throw new InvalidArgumentError('Give the number of an entry, as "clwb history FILE" lists it.');
}

const ACTIONS = [
  new Option('--show <id>', 'print an entry, with its verdict and what changed').argParser(parseId),
  new Option('--label <id>', 'give an entry a --name, a --note or both').argParser(parseId),
  new Option('--pin <id>', 'make an entry the baseline').argParser(parseId),
  new Option('--unpin', 'leave the job without a baseline'),
  new Option('--restore <id>', "write an entry's files back, keeping the present ones").argParser(
    parseId,
  ),
  new Option('--delete <id>', 'forget an entry').argParser(parseId),
];

const SHOW_OPTIONS = [
  new Option('--against <id>', 'with --show: compare with this entry').argParser(parseId),
  new Option('--diff <what>', 'with --show: what to compare (source)').choices([
    'source',
    ...BUILT_ASPECTS,
  ]),
  DEVICE_OPTION,
];

function checkOptions({ show, against, diff, label, name, note }: Options): void {
  if (!show && (against || diff)) fail('input', `--${diff ? 'diff' : 'against'} needs --show.`);
  const labelled = name !== undefined || note !== undefined;
  if (label && !labelled) fail('input', '--label needs --name or --note.');
  if (!label && labelled) fail('input', '--name and --note need --label, with an entry.');
}

async function show(file: string, options: Options, session: Session): Promise<Outcome> {
  const { engine, signal } = session;
  const { against, diff = 'source', device } = options;
  const folder = new HistoryFolder(engine, file);
  const history = folder.list();
  const find = (id: number) => history.entries.find((e) => e.id === id) ?? folder.entry(id);
  const entry = find(options.show!);
  const reference = against ? find(against) : referenceOf(history, entry);
  const comparison = reference && compareEntries(reference, entry);
  const changed = changedParams(history, entry);
  const json = { entry: { ...entry, changed }, reference: reference?.id, comparison };
  const lead = entryText(entry, changed, reference, comparison);
  if (diff === 'source') {
    const files = folder.version(entry.id);
    const changes = reference && diffVersions(folder.version(reference.id), files);
    const text = sections(lead, reference && sourceChangesText(reference, changes!));
    return { report: OK, json: { ...json, files, changes }, text };
  }
  if (!reference) fail('input', `There is no entry to compare #${entry.id} with. Give --against.`);
  const request = { file, device, of: diff, before: reference.id, after: entry.id };
  const report = await compareVersions(engine, request, { signal });
  const { figures, changes, notes } = report;
  const text = sections(lead, builtChangesText(reference, entry, report));
  return { report, json: { ...json, figures, changes, notes }, text };
}

function restore(engine: Engine, file: string, id: number): Outcome {
  const { files, keptIn } = prepareRestore(engine, { file }, id);
  const paths = Object.keys(files);
  const documents = new Documents();
  for (const path of paths) {
    mkdirSync(dirname(path), { recursive: true });
    checkWritable(path);
    // The history holds text, so bytes of another encoding would be gone for good.
    if (documents.has(path) && documents.read(path).includes('\uFFFD'))
      fail('input', `Nothing was restored: ${path} is not UTF-8. Restore it in the app.`);
  }
  for (const path of paths) writeWhole(path, files[path]!);
  const names = paths.map((path) => plain(relative('.', path))).join(', ');
  const text = keptIn
    ? `Restored ${names} from #${id}. "--restore ${keptIn}" brings back what was there.`
    : `The files are as in #${id} already.`;
  return { report: OK, json: { restored: paths, keptIn }, text };
}

export const history: CliCommand<Options> = {
  usage: 'history <file>',
  summary: "list a job's earlier runs; show, compare, name, pin or restore one",
  options: [
    ...ACTIONS.map((action) =>
      action.conflicts(ACTIONS.filter((other) => other !== action).map((other) => other.name())),
    ),
    ...SHOW_OPTIONS,
    ...LABEL_OPTIONS,
  ],

  async run([file], options, session) {
    const { engine } = session;
    checkOptions(options);
    const folder = new HistoryFolder(engine, file!);
    if (options.show) return show(file!, options, session);
    if (options.label) folder.label(options.label, options);
    if (options.restore) return restore(engine, file!, options.restore);
    if (options.pin || options.unpin) folder.pin(options.pin);
    if (options.delete) folder.remove([folder.entry(options.delete).id]);

    const found = folder.list();
    // A slip in the name must not pass for a job that never ran.
    if (!found.entries.length) new Documents().read(file!);
    const { pinned, problems } = found;
    const entries = found.entries.map((e) => ({ ...e, changed: changedParams(found, e) }));
    return { report: { ...OK, problems }, json: { entries, pinned }, text: historyText(found) };
  },
};
