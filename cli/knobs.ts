import { relative, resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { findKnobs } from '../engine';
import { Documents } from '../engine/source/documents';
import { splitSourceName } from '../shared/embedded/names';
import { applyJobEdits } from '../shared/job/edit';
import { JOB_SUFFIX } from '../shared/job/schema';
import { withSuffix } from '../shared/paths';
import { ProblemError } from '../shared/problem';
import type { JobRequest } from '../shared/task';
import { applyTextEdits } from '../shared/text/edits';
import { isLikely, KNOB_ROLES, type Knob, type KnobsRequest } from '../shared/tune/knobs';
import type { Session } from './command';
import { table } from './terminal';

export type KnobChoices = NonNullable<KnobsRequest['add']>;

/** `TILE` or `TILE=8,16,32` */
export function collectKnob(text: string, knobs: KnobChoices = []): KnobChoices {
  const [, name, list] =
    /^\s*([A-Za-z_]\w*)\s*(?:=(\s*-?\d+(?:\s*,\s*-?\d+)*)\s*)?$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as NAME, or as NAME=1,2,4.');
  return [...knobs, { name, values: list?.split(',').map(Number) }];
}

export interface KnobbedFiles {
  readonly file: string;
  /** Each file that the knobs change, after the change and before it. */
  readonly texts: Record<string, string>;
  readonly before: Record<string, string>;
}

/** The job and its sources as they would be with the knobs. No file is written. */
export async function withKnobs(
  request: JobRequest,
  add: KnobChoices,
  { engine, signal }: Session,
): Promise<KnobbedFiles> {
  const { adding, jobText, problems } = await findKnobs(engine, { ...request, add }, { signal });
  if (!adding) throw new ProblemError(problems);
  const given = resolve(splitSourceName(request.file).file);
  const file = jobText ? withSuffix(given, JOB_SUFFIX) : given;
  const documents = new Documents();
  const before = { [file]: jobText ?? documents.read(file) };
  const texts = { [file]: applyJobEdits(before[file]!, adding.job!) };
  for (const source of new Set(adding.text!.map((edit) => edit.file))) {
    const edits = adding.text!.filter((edit) => edit.file === source);
    texts[source] = applyTextEdits((before[source] = documents.read(source)), edits);
  }
  return { file, texts, before };
}

export function knobsText(knobs: readonly Knob[]): string {
  if (!knobs.length) return 'The code uses no integer macro that is not tuned already.';
  const rows = knobs.map(({ name, value, values, role, ties, file, line }) => [
    name,
    String(value),
    values.join(','),
    KNOB_ROLES[role],
    ties.join(', '),
    file ? `${relative('.', file)}:${line}` : 'the job',
  ]);
  return table(
    ['Knob', 'Now', 'To try', 'A guess at its role', 'Sizes that follow', 'Set in'],
    'lrllll',
    rows,
  );
}

/** For a search that left the likely ones out. */
export function knobsHint(knobs: readonly Knob[]): string | undefined {
  const flags = knobs.filter(isLikely).map(({ name }) => `--knob ${name}`);
  return flags.length
    ? `The source has macros that could be tuned too: ${flags.join(' ')}`
    : undefined;
}
