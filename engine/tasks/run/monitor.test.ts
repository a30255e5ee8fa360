import { expect, test } from 'vitest';
import { Task, type Engine, type PreparedJob } from '../../pipeline';
import type { LinkEvent } from '../../protocol/messages';
import type { Host } from '../../supervisor/host';
import { Worker } from '../../supervisor/worker';
import { RunMonitor } from './monitor';

// No driver here crashes reliably between a run's stray writes and its reply.
test('a worker is damaged if the search for a stray write runs in a new process', async () => {
  const overruns = [{ buffer: 'x', length: 4, count: 1, first: 9999, last: 9999, beyond: true }];
  const events: Record<string, LinkEvent[]> = {
    run: [
      { type: 'progress', progress: { phase: 'running', overruns } },
      { type: 'exit', signal: 'SIGSEGV', code: null },
    ],
    retrace: [{ type: 'reply', result: null, poisoned: false }],
  };
  let processes = 0;
  const launch: Host['launch'] = (_, emit) => {
    processes++;
    return { send: ({ method }) => events[method].forEach(emit), kill() {} };
  };
  const worker = new Worker({ launch } as Host, {});
  const job = { job: { steps: [] }, params: {} };
  const prepared = { worker, job, build: {}, device: {}, loaded: {} } as unknown as PreparedJob;

  await new RunMonitor(new Task({} as Engine, { file: 'a.cl' })).run(prepared);
  expect([processes, worker.damaged]).toEqual([2, true]);
});
