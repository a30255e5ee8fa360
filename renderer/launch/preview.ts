import { create } from 'zustand';
import { findFormat } from '../../shared/data/formats';
import type { DataDescription } from '../../shared/data/model';
import type { DataSample, Trial } from '../../shared/data/preview';
import { shapeFromFile } from '../../shared/data/shape';
import { evaluate } from '../../shared/expression/compile';
import { applyJobEdits } from '../../shared/job/edit';
import { valueAt } from '../../shared/job/json';
import { wholeSize } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';
import type { Expectation, FileOptions, Job } from '../../shared/job/schema';
import { directoryOf, resolvePath } from '../../shared/paths';
import {
  problemsOf,
  unlessRefused,
  type Fix,
  type JobEdit,
  type JobPath,
  type Problem,
} from '../../shared/problem';
import type { ClType } from '../../shared/types/model';
import { useDocuments } from '../documents/store';
import { call } from '../ipc';
import { keysOf } from '../job-names/names';
import { scopeOfJob } from '../job-names/scope';
import { activeJob } from '../job/active';
import { usePreviewedFile } from '../job/data-files';
import { useJob } from '../job/store';
import { attempt } from '../workbench/notices';
import { elementType } from './bufferActions';
import { currentJob, editJob, relativeToJob, textOfJob } from './document';
import { fitToFile } from './edits/file-fit';

/** A way to read a file that is being tried. The job gets its edits only when the user accepts. */
interface Draft {
  /** Of the object in the job that names the file. */
  readonly path: JobPath;
  readonly edits: readonly JobEdit[];
  /** The file was chosen just now. */
  readonly isNew: boolean;
  /** The buffer is to take the file's size. */
  readonly fit: boolean;
}

/** What is known of the file under the draft. It grows with each step of the reading. */
export interface Findings {
  readonly spec: Expectation;
  readonly buffer: string;
  readonly type?: ClType;
  readonly step?: 'sampling' | 'measuring' | 'trying';
  /** How much of the file has been measured. */
  readonly percent?: number;
  readonly sample?: DataSample;
  readonly size?: DataDescription;
  /** The edits that give the buffer the file's size. */
  readonly fitted?: readonly JobEdit[];
  /** Of the buffer, with those edits. Absent where only a run can tell it. */
  readonly shape?: readonly number[];
  readonly trial?: Trial;
  readonly problems?: readonly Problem[];
}

export const usePreview = create<{ readonly draft?: Draft; readonly found?: Findings }>(() => ({}));

/** The buffer that contents are for: a buffer's own, its expectation, or a step's data. */
function bufferAt(job: Job, path: JobPath): string {
  if (path[0] !== 'steps') return String(path[1]);
  const names = keysOf(job, 'buffers');
  const named = Object.values(valueAt(job, path.slice(0, -1)) as object);
  return named.find((value) => names.includes(value)) ?? '';
}

function shapeOf(job: Job, name: string, path: JobPath, size: DataDescription) {
  const { shapes } = useJob.getState().build ?? {};
  const { shape, type, init } = job.buffers![name]!;
  if (!shape.length)
    return path[0] === 'buffers'
      ? shapeFromFile(size, name, type, init?.columns?.length)
      : shapes?.[name];
  return unlessRefused(() => {
    const scope = scopeOfJob(job, shapes);
    return shape.map((each) => wholeSize(evaluate(each, scope), 'The size'));
  });
}

let reading = new AbortController();

async function read(draft: Draft, signal: AbortSignal): Promise<void> {
  const { path, fit } = draft;
  const document = activeJob()!;
  const file = document.path;
  const learn = (news: Partial<Findings>) => {
    signal.throwIfAborted();
    usePreview.setState(({ found }) => ({ found: { ...found!, ...news } }));
  };
  function stateWith(edits: readonly JobEdit[]) {
    const text = applyJobEdits(textOfJob(document), edits);
    const { job } = parseJob(text, file);
    const buffer = bufferAt(job, path);
    const type = elementType(job.buffers?.[buffer]?.type ?? '');
    return { job, request: { file, text, path, buffer, type } };
  }
  const { job, request } = stateWith(draft.edits);
  const { buffer, type } = request;
  const spec = valueAt(job, path) as Expectation;
  // The last sample stays until the next comes, so that its controls keep the keyboard.
  const { sample: last } = usePreview.getState().found ?? {};
  usePreview.setState({ found: { spec, buffer, type, sample: last, step: 'sampling' } });
  usePreviewedFile.setState({ path: resolvePath(directoryOf(file), spec.file!) });

  try {
    const sample = await call('data.sample', request, { signal });
    const { shownFormat: format } = sample;
    const misnamed = !last && draft.isNew && format && format !== findFormat(spec.file!);
    learn({ sample, step: 'measuring' });
    if (misnamed) return setOptions({ format });

    const onProgress = (percent: number) => void (signal.aborted || learn({ percent }));
    const size = await call('data.measure', request, { signal, onProgress });
    const fitted = fit ? fitToFile(job, buffer, size, type) : [];
    const final = stateWith([...draft.edits, ...fitted]);
    const element = final.request.type;
    const known = path[0] !== 'steps' && element;
    learn({ size, fitted, type: element });
    const shape = known ? shapeOf(final.job, buffer, path, size) : undefined;
    if (!known || !shape) return learn({ step: undefined });

    learn({ shape, step: 'trying' });
    const trial = await call('data.try', { ...final.request, type: element, shape }, { signal });
    learn({ trial, problems: trial.problems, step: undefined });
  } catch (error) {
    if (signal.aborted) return;
    const unread = usePreview.getState().found!.step === 'sampling';
    learn({ problems: problemsOf(error), step: undefined, ...(unread && { sample: undefined }) });
  }
}

function show(draft: Draft | undefined): void {
  reading.abort();
  reading = new AbortController();
  usePreview.setState(draft ? { draft } : { draft, found: undefined });
  if (draft) void attempt(() => read(draft, reading.signal));
  else usePreviewedFile.setState({ path: undefined });
}

function change(edits: readonly JobEdit[], more: Partial<Draft> = {}): void {
  const draft = usePreview.getState().draft!;
  show({ ...draft, ...more, edits: [...draft.edits, ...edits] });
}

/** An `undefined` option is removed. */
export function setOptions(options: FileOptions): void {
  const { path } = usePreview.getState().draft!;
  change(Object.entries(options).map(([key, value]) => ({ path: [...path, key], value })));
}

export const setFit = (fit: boolean): void => change([], { fit });

export function tryFix({ job: edits = [] }: Fix): void {
  const { draft, found } = usePreview.getState();
  const { path, fit } = draft!;
  const options = edits.filter((edit) => path.every((key, i) => edit.path[i] === key));
  // A buffer that follows the file finds its new size itself. Any other fix is for the fitted job.
  if (fit && options.length) change(options);
  else change([...(found!.fitted ?? []), ...edits], fit && found!.size ? { fit: false } : {});
}

/** Previews the file that the job names at `path`. */
export const previewFile = (path: JobPath): void =>
  show({ path, edits: [], isNew: false, fit: false });

/** Previews a file for the contents at `path`. The tolerance of an expectation stays. */
export function previewNewFile(path: JobPath, file: string): void {
  const { atol, rtol, ulp } = (valueAt(currentJob(), path) ?? {}) as Expectation;
  const value = { file: relativeToJob(file), atol, rtol, ulp };
  usePreview.setState({ found: undefined });
  show({ path, edits: [{ path, value }], isNew: true, fit: path[0] === 'buffers' });
}

/** Shows the Open dialog, and previews the file unless the user cancels. */
export const chooseDataFile = (path: JobPath): Promise<void> =>
  attempt(async () => {
    const file = await call('data.choose', undefined);
    if (file) previewNewFile(path, file);
  });

export const closePreview = (): void => show(undefined);

export function acceptPreview(): void {
  const { draft, found } = usePreview.getState();
  const edits = [...draft!.edits, ...(found?.fitted ?? [])];
  closePreview();
  if (edits.length) editJob(...edits);
}

/** Reads the file again when it changes on disk. A draft is dropped with the job that it was for. */
export function followPreview(): void {
  useDocuments.subscribe((now, before) => {
    const { draft } = usePreview.getState();
    if (!draft) return;
    const { path = '' } = usePreviewedFile.getState();
    const { jobPath = '' } = useJob.getState();
    const names = (text = '') =>
      unlessRefused(() =>
        valueAt(parseJob(applyJobEdits(text, draft.edits), jobPath).job, [...draft.path, 'file']),
      );
    const text = now.documents[jobPath]?.text;
    if (text !== before.documents[jobPath]?.text) show(names(text) ? draft : undefined);
    else if (now.stamps?.[path] !== before.stamps?.[path] && before.stamps?.[path]) show(draft);
  });
  useJob.subscribe((now, before) => {
    if (now.jobPath !== before.jobPath && usePreview.getState().draft) closePreview();
  });
}
