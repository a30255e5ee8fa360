import { mkdirSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { HistoryFolder, prepareRestore, type Engine } from '../../engine';
import { checkWritable, writeWhole } from '../../engine/data/files';
import { Documents } from '../../engine/source/documents';
import { diffVersions } from '../../shared/history/diff';
import { compareEntries, referenceOf } from '../../shared/history/judge';
import { fail } from '../../shared/problem';
import type { CliCommand, Outcome } from '../command';
import { entryText, historyText } from '../history-text';
import { plain } from '../terminal';

interface Options {
  readonly show?: number;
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
  new Option('--pin <id>', 'make an entry the baseline').argParser(parseId),
  new Option('--unpin', 'leave the job without a baseline'),
  new Option('--restore <id>', "write an entry's files back, keeping the present ones").argParser(
    parseId,
  ),
  new Option('--delete <id>', 'forget an entry').argParser(parseId),
];

function show(folder: HistoryFolder, id: number): Outcome {
  const [entry, files] = [folder.entry(id), folder.version(id)];
  const reference = referenceOf(folder.list(), entry);
  const comparison = reference && compareEntries(reference, entry);
  const changes = reference && diffVersions(folder.version(reference.id), files);
  return {
    report: OK,
    json: { entry, files, reference: reference?.id, comparison, changes },
    text: entryText(entry, reference, comparison, changes),
  };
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
  summary: "list a job's earlier runs; show, pin or restore one",
  options: ACTIONS.map((action) =>
    action.conflicts(ACTIONS.filter((other) => other !== action).map((other) => other.name())),
  ),

  async run([file], options, { engine }) {
    const folder = new HistoryFolder(engine, file!);
    if (options.show) return show(folder, options.show);
    if (options.restore) return restore(engine, file!, options.restore);
    if (options.pin || options.unpin) folder.pin(options.pin);
    if (options.delete) folder.remove([folder.entry(options.delete).id]);

    const found = folder.list();
    // A slip in the name must not pass for a job that never ran.
    if (!found.entries.length) new Documents().read(file!);
    const { entries, pinned, problems } = found;
    return { report: { ...OK, problems }, json: { entries, pinned }, text: historyText(found) };
  },
};
