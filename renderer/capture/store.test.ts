import { expect, test } from 'vitest';
import { compileApplication } from '../../testing/capture';
import { useWorkbench } from '../../testing/workbench';

const STEPS = compileApplication('steps');
const app = useWorkbench('pocl');
const page = () => app.view('capture');
const row = async () => (await page().part('row', /^add/)).all('cell');

async function capture(button = 'Capture') {
  const before = app.requests('capture.run').length;
  await page().press(button);
  await expect.poll(() => app.requests('capture.run').length).toBe(before + 1);
  await app.idle();
}

async function selectLaunch(number: number) {
  const { useTimeline } = await import('../timeline/store');
  const { useShownCapture } = await import('./store');
  await expect
    .poll(() => useTimeline.getState().shown?.source.path)
    .toBe(useShownCapture.getState().capture.trace);
  useTimeline.setState({ selection: { id: number - 1 } });
}

test('a capture shows output and counts as it goes, and Stop keeps it', async () => {
  await app.open({});
  await page().set('Command', '"open');
  expect(app.notices()).toEqual(['The command has a " that is not closed.']);
  await page().set('Environment', 'WORD="two words"');
  app.notices();
  await page().set('Command', `sh -c 'echo "$WORD"; exec ${STEPS} open launch odd print sleep'`);
  await page().shows('two words\n16 5');
  await page().shows('2 launches · 1 build · 0 failed calls · 1 chosen for jobs');
  await page().press('Stop the application');
  await app.idle();
  expect(await row()).toEqual(['2', expect.stringMatching(/s$/), 'launch 1']);
});

test("a kernel's job opens, and its edits go back, saved or not", async () => {
  await page().set('Command', `${STEPS} open launch odd print close`);
  await page().shows('exit status 0');
  await app.idle();
  await page().press('add');
  await expect.poll(() => app.text()).toContain('+= GAIN');
  app.type(app.text().replace('+= GAIN', '+= 10 * GAIN'));
  await capture('Capture with my edits');
  expect(page().text).toContain('16 41');
  expect((await row())[3]).toBe('source');
});

test('another launch is captured from the timeline, and a restart runs nothing', async () => {
  await selectLaunch(1);
  await app.view('timelineBar').shows('Open its job');
  await selectLaunch(2);
  await app.view('timelineBar').press('Run again and capture this launch');
  await page().shows('launch 2');
  await app.idle();
  const { out } = app.requests('capture.run').at(-1) as { out: string };

  await app.restart();
  expect(await page().value('Environment')).toBe('WORD="two words"');
  expect((await row())[2]).toBe('launch 2');
  (await import('./form')).useCaptureForm.setState({ command: 'another' });
  await app.command('file.openFolder', { open: [out] });
  await page().press('Capture with my edits');
  expect(await app.answer()).toBe('Run this command?');
  expect(app.requests('capture.run')).toEqual([]);
});
