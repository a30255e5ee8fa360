import type { z } from 'zod';

/** One call from the window to the main process. Only the request needs a schema: it is untrusted. */
export interface Channel<Request = unknown, Response = unknown, Progress = unknown> {
  readonly request: z.ZodType<Request>;
  /** Never set. It carries the types. */
  readonly types?: { request: Request; response: Response; progress: Progress };
}

/** `channel<Response, Progress>()(requestSchema)` */
export const channel =
  <Response, Progress = never>() =>
  <Request>(request: z.ZodType<Request>): Channel<Request, Response, Progress> => ({ request });
