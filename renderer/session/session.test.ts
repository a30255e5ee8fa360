import fs from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../testing/folders';
import { useWorkbench } from '../../testing/workbench';

const app = useWorkbench('pocl');

const documents = async () => (await import('../documents/store')).useDocuments.getState();
const tabs = async () => (await documents()).tabs.map((tab) => basename(tab));
const settings = (name = '') => join(app.userData, 'settings', name);

test('tabs, pages and unsaved text come back, and a change on disk meanwhile is a conflict', async () => {
  await app.open(
    { 'a.h': '// a', 'b.h': '// b', 'gone.h': '', 'kept.h': '' },
    'a.h',
    'b.h',
    'gone.h',
    'kept.h',
  );
  app.type('// typed');
  await app.show('kept.h');
  app.type('// only here');
  await app.command('file.new');
  app.type('// never named');
  await app.command('split.down');
  await app.command('devices.show');
  await app.restart(() => {
    app.write({ 'a.h': '// changed', 'b.h': '// newer' });
    for (const name of ['gone.h', 'kept.h']) fs.rmSync(app.path(name));
  });
  expect(await tabs()).toEqual(['a.h', 'b.h', 'kept.h', 'untitled-1.cl']);
  expect(app.text()).toBe('// never named');
  expect(await documents()).toMatchObject({
    page: 'devices',
    direction: 'down',
    halves: [{ pages: [] }, { tabs: [expect.stringContaining('untitled-1')], page: 'devices' }],
    documents: {
      [app.path('a.h')]: { text: '// typed', conflict: '// changed' },
      [app.path('b.h')]: { text: '// newer' },
      [app.path('kept.h')]: { text: '// only here', deleted: true },
    },
  });
});

test('a draft that was saved does not come back over a later change', async () => {
  await app.open({ 'a.h': '// a' }, 'a.h');
  app.type('// saved');
  await app.command('file.save');
  await app.restart(() => app.write({ 'a.h': '// later' }));
  expect(app.text()).toBe('// later');
});

test('jobs with no tab come back, with their unsaved changes and the choice among them', async () => {
  const job = '{ "version": 1, "sources": ["k.cl"], "steps": [] }';
  await app.open({ 'k.cl': '', 'a.clwb.json': job, 'b.clwb.json': job }, 'a.clwb.json');
  await app.command('launch.text');
  app.type(`// Edited.\n${job}`);
  await app.command('file.close');
  await app.command('file.open', { open: ['b.clwb.json'] });
  await app.restart();
  expect([await tabs(), app.text('a.clwb.json')]).toEqual([['k.cl'], `// Edited.\n${job}`]);
  expect((await import('../job/active')).activeJob().path).toBe(app.path('b.clwb.json'));

  await app.command('file.new');
  await app.restart();
  await app.show('k.cl');
  expect((await import('../job/active')).activeJob().path).toBe(app.path('b.clwb.json'));
});

test('only the very first start opens the welcome page, which gives way to a file', async () => {
  await app.open({});
  await app.restart();
  expect(await documents()).toMatchObject({ tabs: [], pages: [] });
  await app.restart(() => fs.rmSync(settings(), { recursive: true }));
  expect(await documents()).toMatchObject({ tabs: [], page: 'welcome' });
  await app.view('welcome').press('SAXPY');
  await expect.poll(tabs).toEqual(['saxpy.cl']);
  expect((await documents()).pages).toEqual([]);
});

test('a device that has gone since the last start is no longer chosen', async () => {
  const device = { version: 1, value: { pickedKey: 'an unplugged device' } };
  await app.restart(() => writeFiles(settings(), { 'device.json': device }));
  await app.view('status').shows('Portable Computing Language');
  expect(app.notices()).toEqual([expect.stringContaining('no longer there')]);
});

test('damaged settings are set aside, and cost no unsaved text', async () => {
  await app.open({ 'a.cl': '// a' }, 'a.cl');
  app.type('// draft');
  await app.view('status').set('Timeout', '12');
  const damaged = {
    'grants.json': '{"version": 99, "value": {}}',
    'layout.json': '{"version": 1, "val',
    'run.json': '{"version": 1, "value": {"timeout": "soon"}}',
  };
  await app.restart(() => writeFiles(settings(), damaged));
  expect(app.notices().filter((text) => text.includes('could not be used'))).toHaveLength(3);
  expect(await app.view('status').value('Timeout')).toBe('60 s');
  expect(app.text()).toBe('// draft');
  const aside = fs.readdirSync(settings()).filter((name) => name.includes('.damaged-'));
  expect(aside.map((name) => app.read(settings(name)))).toEqual(Object.values(damaged));
});
