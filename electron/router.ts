import type { Channel } from '../shared/ipc/channel';
import {
  CHANNELS,
  type Request,
  type Response,
  type ChannelName,
  type Reply,
  type Progress,
} from '../shared/ipc/contract';
import { fail, formatPath, problemsOf } from '../shared/problem';
import type { TaskContext } from '../shared/task';

/** What answers each channel. */
export type Handlers = {
  readonly [Name in ChannelName]: (
    request: Request<Name>,
    context: Required<TaskContext<Progress<Name>>>,
  ) => Response<Name> | Promise<Response<Name>>;
};

type AnyHandler = (request: unknown, context: Required<TaskContext<unknown>>) => unknown;

function validate(name: string, channel: Channel, request: unknown): unknown {
  const parsed = channel.request.safeParse(request);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(
    ({ path, message }) => `${formatPath(path.map(String)) || 'the request'}: ${message}`,
  );
  return fail('input', `Bad request for ${name}. ${causes.join('; ')}`);
}

/** Checks one page's calls against the contract, and keeps track of them so that they can be stopped. */
export class Router {
  private readonly calls = new Map<unknown, AbortController>();

  constructor(private readonly handlers: Handlers) {}

  async invoke(
    id: unknown,
    name: string,
    request: unknown,
    onProgress: (progress: unknown) => void,
  ): Promise<Reply<unknown>> {
    const call = new AbortController();
    this.calls.set(id, call);
    try {
      if (!Object.hasOwn(this.handlers, name)) fail('input', `There is no call named ${name}.`);
      const handler = this.handlers[name as ChannelName] as AnyHandler;
      const valid = validate(name, CHANNELS[name as ChannelName], request);
      return { value: await handler(valid, { signal: call.signal, onProgress }) };
    } catch (error) {
      return { problems: problemsOf(error) };
    } finally {
      // A reloaded page counts its ids from the start again.
      if (this.calls.get(id) === call) this.calls.delete(id);
    }
  }

  cancel(id: unknown): void {
    this.calls.get(id)?.abort();
  }

  cancelAll(): void {
    for (const call of this.calls.values()) call.abort();
  }
}
