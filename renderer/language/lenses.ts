import { formatCount } from '../../shared/format';
import { isSingleLaunch, launchesOf } from '../../shared/job/launches';
import { parseJob } from '../../shared/job/parse';
import { isLaunch } from '../../shared/opencl/command-types';
import { fail } from '../../shared/problem';
import type { JobRequest, RunReport } from '../../shared/task';
import { totalsOf } from '../../shared/trace/columns';
import { formatRunningTime } from '../../shared/trace/untimed';
import { getDocument, useDocuments } from '../documents/store';
import { onEachEditor } from '../editor/instance';
import { SOURCE_LANGUAGES } from '../editor/languages';
import { editor, Emitter, languages, Range } from '../editor/monaco';
import { activeJob, isBlank, jobPathOf, jobSelected } from '../job/active';
import { editedSince, OUT_OF_DATE } from '../job/edited';
import { kernelIn } from '../job/outline';
import { useJob } from '../job/store';
import { chooseKernel } from '../launch/document';
import { chooseString } from '../launch/strings';
import { runByHand, useRun } from '../run/store';
import { freshBuild } from '../tasks/build';
import type { TaskState } from '../tasks/create';
import { useTurn } from '../tasks/turns';
import { showPanel } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { service, sourceOf } from './service';
import './lenses.css';

const [RUN, TIMELINE] = ['clwb.runKernel', 'clwb.showTimeline'];

/** A job of one launch moves to this kernel. Of a longer job, this kernel's launches run alone. */
async function runKernel(name: string, path: string, offset: number): Promise<unknown> {
  if (useTurn.getState().running) return;
  // The press may have given the other half the focus.
  await jobSelected();
  await freshBuild();
  if (chooseString(name, path, offset)) await freshBuild();
  const document = activeJob();
  const built = useJob.getState().build?.kernels ?? [];
  if (!document || isBlank(document) || !built.length) return runByHand();
  if (!built.some((kernel) => kernel.name === name)) {
    fail('input', `The program has no kernel ${name}. An #if may leave it out.`);
  }
  const { job } = parseJob(document.text, document.path);
  const launched = launchesOf(job.steps).map(({ step }) => step.kernel);
  if (launched.includes(name)) {
    return runByHand(launched.every((kernel) => kernel === name) ? {} : { kernel: name });
  }
  if (!isSingleLaunch(job)) fail('input', `No step of the job launches ${name}. Add one first.`);
  chooseKernel(['steps', 0], name);
  return runByHand();
}

/** By job and kernel. */
const lastTimes = new Map<string, { title: string; texts: JobRequest['texts'] }>();
const keyOf = (kernel: string, jobPath: string | undefined) => JSON.stringify([jobPath, kernel]);

function timeOf(kernel: string, jobPath: string | undefined): string | undefined {
  const { title, texts } = lastTimes.get(keyOf(kernel, jobPath)) ?? {};
  return editedSince(texts, useDocuments.getState()) ? title + OUT_OF_DATE : title;
}

function recordTimes({ trace, device }: RunReport, { jobPath, texts }: TaskState<'job.run'>): void {
  for (const { label: kernel, count, ns } of totalsOf(trace).filter(isLaunch)) {
    // Launches may differ in size, and their mean would then be the time of none.
    const launches = count > 1 ? ` for ${formatCount(count)} launches` : '';
    const clock = trace.clock === 'host' ? ", by the host's clock" : '';
    const title = `${formatRunningTime(ns)}${launches} on ${device?.name}${clock}`;
    lastTimes.set(keyOf(kernel, jobPath), { title, texts });
  }
}

/** Run, and the last time, above each kernel. */
export function registerLenses(): void {
  editor.registerCommand(RUN, (_, ...kernel: Parameters<typeof runKernel>) =>
    attempt(() => runKernel(...kernel)),
  );
  editor.registerCommand(TIMELINE, () => showPanel('timeline'));
  const changed = new Emitter<languages.CodeLensProvider>();
  const provider: languages.CodeLensProvider = {
    onDidChange: changed.event,
    async provideCodeLenses(model) {
      const source = sourceOf(model);
      const kernels = await service().kernels(source);
      if (model.isDisposed()) return undefined;
      const jobPath = jobPathOf(source.path);
      const lenses = kernels.flatMap(({ name: written, start, built }) => {
        const name = kernelIn(getDocument(jobPath ?? ''), source.path, written);
        const range = Range.fromPositions(model.getPositionAt(start));
        const time = timeOf(name, jobPath);
        const title = built && !built.whole ? 'Built at run time' : `$(play) Run ${name}`;
        return [
          { range, command: { id: RUN, title, arguments: [name, source.path, start] } },
          ...(time ? [{ range, command: { id: TIMELINE, title: time } }] : []),
        ];
      });
      return { lenses };
    },
  };
  languages.registerCodeLensProvider(SOURCE_LANGUAGES, provider);
  // Monaco drops a pending update on blur, which leaves no lenses, or cached ones that do nothing.
  onEachEditor((instance) => {
    instance.onDidBlurEditorText(() => queueMicrotask(() => changed.fire(provider)));
  });
  // An edit of the job, or a switch to another, leaves the text under the lenses as it is.
  let seen = '';
  function follow() {
    const stale = [...lastTimes.values()].map(({ texts }) =>
      editedSince(texts, useDocuments.getState()),
    );
    const now = [useJob.getState().jobPath, ...stale].join();
    if (now !== seen) changed.fire(provider);
    seen = now;
  }
  for (const store of [useDocuments, useJob]) store.subscribe(follow);
  useRun.subscribe((run, before) => {
    const { report } = run;
    if (!report || report === before.report) return;
    // After the frame that shows the results.
    requestIdleCallback(() => (recordTimes(report, run), follow(), changed.fire(provider)), {
      timeout: 500,
    });
  });
}
