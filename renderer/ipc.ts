import type { Bridge, ChannelName, Progress, Request, Response } from '../shared/ipc/contract';
import { TASKS, type TaskName } from '../shared/ipc/tasks';
import { ProblemError, problemsOf } from '../shared/problem';
import type { TaskContext, Report } from '../shared/task';

export const bridge = (window as unknown as { clwb: Bridge }).clwb;

const progressListeners = new Map<number, (progress: never) => void>();
bridge.onProgress((id, progress) => progressListeners.get(id)?.(progress as never));

let lastId = 0;

/**
 * Calls the main process, and throws a `ProblemError` if that fails. An aborted call still
 * settles, with whatever the main process makes of it: a stopped task reports how far it got.
 */
export async function call<Name extends ChannelName>(
  name: Name,
  request: Request<Name>,
  { signal, onProgress }: TaskContext<Progress<Name>> = {},
): Promise<Response<Name>> {
  const id = ++lastId;
  const cancel = () => bridge.cancel(id);
  let heard = 0;
  let onHeard = () => {};
  progressListeners.set(id, (progress) => {
    heard++;
    onHeard();
    onProgress?.(progress);
  });
  const pending = bridge.invoke(id, name, request);
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  try {
    const reply = await pending;
    // Electron carries replies and progress apart, so a reply can overtake the last progress.
    while (heard < reply.progressCount) await new Promise<void>((resolve) => (onHeard = resolve));
    if ('problems' in reply) throw new ProblemError(reply.problems);
    return reply.value as Response<Name>;
  } finally {
    signal?.removeEventListener('abort', cancel);
    progressListeners.delete(id);
  }
}

/** Calls a task. It never throws: a request that is refused gives the task's empty report. */
export const callTask = <Name extends TaskName>(
  name: Name,
  request: Request<Name>,
  context?: TaskContext<Progress<Name>>,
): Promise<Response<Name>> =>
  call(name, request, context).catch((error: unknown) => {
    const refusal: Report = { status: 'failed', problems: problemsOf(error) };
    return { ...TASKS[name].empty, ...refusal } as Response<Name>;
  });
