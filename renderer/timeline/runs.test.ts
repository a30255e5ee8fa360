import { expect, test, vi } from 'vitest';
import { traceOf } from '../../testing/trace';
import { putDocument } from '../documents/store';
import { useRun } from '../run/store';
import { followRuns } from './runs';
import { useTimeline } from './store';

vi.mock('../ipc', () => ({}));
vi.mock('../run/store', async () => ({ useRun: (await import('zustand')).create(() => ({})) }));

test('a run is drawn once the typing pauses', async () => {
  vi.useFakeTimers();
  followRuns();
  const events = traceOf([{ start: 0, end: 10 }]);
  useRun.setState({
    underWay: { jobPath: '/a.clwb.json', progress: { phase: 'running', events } },
  });
  for (const text of 'typing on') {
    putDocument({ path: '/a.cl', text, savedText: '', onDisk: true });
    await vi.advanceTimersByTimeAsync(200);
  }
  expect(useTimeline.getState().shown).toBeUndefined();
  await vi.advanceTimersByTimeAsync(1000);
  expect(useTimeline.getState().shown?.trace.command).toHaveLength(1);
});
