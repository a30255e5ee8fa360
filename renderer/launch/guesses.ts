import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Inferred } from '../../shared/job/guess';
import type { GuessReport, JobRequest } from '../../shared/task';
import { isDirty, updateDocument, useDocuments } from '../documents/store';
import { callTask } from '../ipc';
import { activeJob, isBlank } from '../job/active';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { setProblems } from '../problems/store';
import { holdTasksFor } from '../tasks/build';
import { jobRequest } from '../tasks/request';
import { reconcilerOf } from './document';

interface Guesses {
  /** What the active job would be if guessed. */
  readonly inferred?: Inferred;
  /** The job began as a guess, so that whatever it shares with `inferred` is one. */
  readonly followed?: boolean;
}

export const useGuesses = create<Guesses>(() => ({}));

let asked: { inputs: unknown[]; controller: AbortController; done: Promise<void> } | undefined;
/** The sources and the device that the job's guesses were last brought in line with. */
let guessedFor: unknown[] = [];

const inputsOf = ({ file, deviceKey, texts = {} }: JobRequest) => [
  file,
  deviceKey,
  ...Object.entries(texts).flatMap(([path, text]) => (path === file ? [] : text)),
];

function apply({ inferred, problems }: GuessReport): void {
  const job = activeJob()!;
  const text = inferred && reconcilerOf(job.path).guessed(job.text, inferred.job, !job.onDisk);
  useGuesses.setState({ inferred, followed: text !== undefined });
  // Those of a text that is about to change are found again for the new one.
  setProblems('guesses', inferred && (text ?? job.text) === job.text ? problems : []);
  if (text === undefined || text === job.text) return;
  // What was inferred can be inferred again, so it is not unsaved work.
  updateDocument(job.path, { text, ...(!job.onDisk && !isDirty(job) && { savedText: text }) });
}

function ask(): Promise<void> | undefined {
  const job = activeJob();
  if (!job || isBlank(job)) return undefined;
  if (!useJob.getState().build?.kernels.length) return void setProblems('guesses', []);
  const request = jobRequest();
  const inputs = [job.text, ...inputsOf(request)];
  if (shallow(asked?.inputs, inputs)) return asked!.done;
  asked?.controller.abort();
  const controller = new AbortController();
  const done = callTask('job.guess', request, { signal: controller.signal }).then((report) => {
    if (controller.signal.aborted) return;
    if (report.stopped || editedSince(request.texts, useDocuments.getState()))
      return void (asked = undefined);
    guessedFor = inputsOf(request);
    apply(report);
  });
  asked = { inputs, controller, done };
  return done;
}

function forget(): void {
  asked?.controller.abort();
  [asked, guessedFor] = [undefined, []];
}

/** Asks after each build. Only a job that exists nowhere but in memory waits for the answer to run. */
export function followBody(): void {
  useJob.subscribe((now, before) => {
    if (now.jobPath !== before.jobPath) {
      forget();
      useGuesses.setState({ inferred: undefined, followed: false });
      setProblems('guesses', []);
    }
    // By then the job has followed the signature.
    else if (now.buildCount !== before.buildCount) queueMicrotask(() => void ask());
  });
  holdTasksFor(async (signal) => {
    const job = activeJob();
    if (!job || job.onDisk || shallow(guessedFor, inputsOf(jobRequest()))) return;
    signal.addEventListener('abort', forget);
    await ask();
    signal.removeEventListener('abort', forget);
  });
}
