import { expect, test } from 'vitest';
import { filesOf } from '../../testing/jobs';
import { useWorkbench } from '../../testing/workbench';
import { startCheck } from '../check/store';
import { chooseLaunch } from './actions';
import { toggleBreakpoint } from './breakpoints';
import { go, useDebug, useRecording } from './store';

const STAMP = `kernel void stamp(global int *dst, int shift) {
  int i = get_global_id(0);
  dst[i + shift] = 7;
}`;
const JOB = {
  buffers: { dst: { type: 'int', shape: [16] } },
  steps: [
    {
      repeat: 2,
      as: 't',
      steps: [{ kernel: 'stamp', global: [16], local: [8], args: ['dst', 't'] }],
    },
  ],
};

const app = useWorkbench('pocl');

const shown = () => useDebug.getState();
const valueOf = (wanted) => shown().view.variables.find(({ name }) => name === wanted).text;

test("a check's finding leads to its launch, its work-item and its store", async () => {
  await app.open(filesOf(STAMP, JOB), 'k.cl');
  await startCheck({ native: true, only: ['bounds'] });
  await app.view('problems').press('Debug work-item 15');
  await expect
    .poll(() => shown().view?.fault, { timeout: 60_000 })
    .toBe('This line writes dst[16], but dst has 16 elements.');
  expect(useRecording.getState().report.recording).toMatchObject({ launch: 2, pass: 2 });

  await go({ kind: 'into', back: true });
  await chooseLaunch(1, 1);
  expect([valueOf('shift'), valueOf('i'), shown().view.frames[0].line]).toEqual(['0', '15', 3]);
  expect(shown().said).toContain('This is a new recording');
});

test('a work-item that the launch lacks is refused, and the record stays open', async () => {
  await go({ kind: 'item', id: [16] });
  expect(shown().failure).toContain('There is no work-item 16');
  await go({ kind: 'item', id: [9] });
  expect([shown().failure, valueOf('i')]).toEqual([undefined, '9']);
});

test('the breakpoints of open files outlast a restart', async () => {
  const kept = { file: app.path('k.cl'), line: 2 };
  toggleBreakpoint({ file: app.path('closed.cl'), line: 1 });
  toggleBreakpoint(kept);
  await app.restart();
  expect((await import('./breakpoints')).useBreakpoints.getState()).toEqual([kept]);
});
