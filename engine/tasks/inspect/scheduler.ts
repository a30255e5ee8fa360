import type {
  EditorBuildReport,
  EditorBuildRequest,
  InspectReport,
  JobRequest,
  TaskContext,
} from '../../../shared/task';

const TYPING_PAUSE_MS = 250;

const REPLACED: InspectReport = { status: 'failed', stopped: true, problems: [] };

const pause = (signal: AbortSignal) =>
  new Promise((resolve) => {
    setTimeout(resolve, TYPING_PAUSE_MS);
    signal.addEventListener('abort', resolve);
  });

/** Decides when an editor's builds happen: one at a time, the newest, once the typing pauses. */
export class BuildScheduler {
  private waiting: AbortController | undefined;
  private building: AbortController | undefined;

  constructor(
    private readonly build: (request: JobRequest, context: TaskContext) => Promise<InspectReport>,
  ) {}

  async schedule(
    { typing, savedTexts, ...request }: EditorBuildRequest,
    context: TaskContext<'begun'> = {},
  ): Promise<EditorBuildReport> {
    const own = new AbortController();
    const { signal } = own;
    context.signal?.addEventListener('abort', () => own.abort());
    this.waiting?.abort();
    this.waiting = own;
    if (typing) await pause(signal);
    if (signal.aborted) return REPLACED;

    // Only now, so that a slow build still gives its diagnostics while the typing goes on.
    this.building?.abort();
    [this.waiting, this.building] = [undefined, own];
    context.onProgress?.('begun');
    const asSaved = savedTexts && { ...request, texts: { ...request.texts, ...savedTexts } };
    const saved = asSaved && (await this.build(asSaved, { signal }));
    if (signal.aborted) return REPLACED;
    const report = await this.build(request, { signal });
    return signal.aborted ? REPLACED : { ...report, saved };
  }
}
