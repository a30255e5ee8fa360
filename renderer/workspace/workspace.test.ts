import fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../testing/folders';
import { useWorkbench } from '../../testing/workbench';
import { resolveConflict } from '../documents/disk';
import { tabsOf } from '../documents/halves';
import { openPage } from '../documents/pages';
import { useRecent } from '../documents/recent';
import { allDocuments, editDocument, getDocument, isDirty, useDocuments } from '../documents/store';
import { rename, trash } from '../files/actions';
import { useFolder } from '../files/store';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { useJob } from '../job/store';
import { hasUnsavedJob } from '../job/unsaved';
import { freshBuild } from '../tasks/build';
import { allTabs, frontTab, moveTab } from './tabs';

const fill = (value: number) =>
  `kernel void fill(global int *out) { out[get_global_id(0)] = ${value}; }\n`;

const JOB = `// Mine.
{
  "version": 1,
  "sources": ["src/k.cl"],
  "buffers": { "out": { "type": "int", "shape": [4] } },
  "steps": [{ "kernel": "fill", "global": [4], "args": { "out": "out" } }]
}
`;

const app = useWorkbench('pocl');

const WITH_JOB = { 'job.clwb.json': JOB, 'src/k.cl': fill(3) };
const tabs = () => allTabs().map((tab) => basename(tab));
const front = () => basename(frontTab());
const unsaved = () =>
  allDocuments()
    .filter(isDirty)
    .map(({ path }) => basename(path));

/** Chooses a command that asks a question, and gives the question. */
async function answering(command: string, answer?: string) {
  const [, question] = await Promise.all([app.command(command), app.answer(answer)]);
  return question;
}

test('an inferred job is no unsaved work until it is edited, and is then saved with its source', async () => {
  await app.open({ 'a.cl': fill(1) }, 'a.cl');
  await app.run();
  expect(app.status()).toContain('Kernel');
  expect(unsaved()).toEqual([]);

  app.type(fill(11));
  expect(unsaved()).toEqual(['a.cl']);
  await app.command('file.save');
  expect(unsaved()).toEqual([]);
  expect(app.read('a.cl')).toBe(fill(11));
  expect(fs.existsSync(app.path('a.clwb.json'))).toBe(false);

  await app.show('a.clwb.json');
  expect(app.text()).toContain('"a.cl"');
  app.type(`// Edited.\n${app.text()}`);
  await app.show('a.cl');
  await app.command('file.save');
  expect(unsaved()).toEqual([]);
  expect(app.read('a.clwb.json')).toMatch(/^\/\/ Edited\.\n.*"fill"/s);
});

test('a job opens with its sources, and still finds them when saved in another folder', async () => {
  await app.open(WITH_JOB, 'job.clwb.json');
  expect(tabs()).toEqual(['k.cl']);
  await app.show('job.clwb.json');
  await app.command('file.saveAs', { save: 'src/moved.clwb.json' });
  expect([tabs(), front()]).toEqual([['k.cl', 'moved.clwb.json'], 'moved.clwb.json']);
  expect(app.read('src/moved.clwb.json')).toBe(JOB.replace('src/k.cl', 'k.cl'));
  expect(app.read('job.clwb.json')).toBe(JOB);
});

test('a source saved under a new name takes its launch settings along', async () => {
  await app.open(WITH_JOB, 'job.clwb.json');
  await app.command('file.saveAs', { save: 'copy.cl' });
  expect([tabs(), activeJob().path]).toEqual([['copy.cl'], app.path('copy.clwb.json')]);
  expect(app.read('copy.cl')).toBe(fill(3));
  expect(app.read('copy.clwb.json')).toBe(JOB.replace('src/k.cl', 'copy.cl'));
});

test('unsaved text is never dropped without a question', async () => {
  await app.open({ 'b.cl': fill(2) }, 'b.cl');
  app.type(fill(22));
  expect(await answering('file.close')).toBe('Save the changes to b.cl?');
  expect(app.text()).toBe(fill(22));
  await answering('file.close', 'Save');
  expect([tabs(), app.read('b.cl')]).toEqual([[], fill(22)]);

  await app.command('file.reopen');
  app.type(fill(222));
  await answering('file.close', "Don't Save");
  expect([tabs(), app.read('b.cl')]).toEqual([[], fill(22)]);
});

const editJob = (name: string) => editDocument(app.path(name), `// Edited.\n${app.text(name)}`);

test("a kernel's tab stands for the changes to all its jobs", async () => {
  await app.open({ ...WITH_JOB, 'b.clwb.json': JOB, 'c.cl': '' }, 'job.clwb.json', 'c.cl');
  await app.command('file.open', { open: ['b.clwb.json'] });
  for (const name of ['c.cl', 'src/k.cl']) await app.show(name);
  expect(activeJob().path).toBe(app.path('b.clwb.json'));
  ['job.clwb.json', 'b.clwb.json'].forEach(editJob);
  await app.command('launch.text');
  await app.command('file.close');
  expect([tabs(), hasUnsavedJob(app.path('src/k.cl'))]).toEqual([['k.cl', 'c.cl'], true]);
  await app.show('src/k.cl');
  await app.command('file.save');
  expect([unsaved(), app.read('b.clwb.json')]).toEqual([[], `// Edited.\n${JOB}`]);

  editJob('b.clwb.json');
  await app.command('file.revert');
  expect(unsaved()).toEqual([]);
  editJob('b.clwb.json');
  expect(await answering('file.close')).toBe('Save the changes to the launch settings of k.cl?');
  await answering('file.close', "Don't Save");
  expect([tabs(), unsaved()]).toEqual([['c.cl'], []]);
  await app.command('file.reopen');
  expect(activeJob()).toMatchObject({ path: app.path('b.clwb.json'), text: `// Edited.\n${JOB}` });
});

test('a job of several sources is asked about with its last tab, and never overwritten unasked', async () => {
  const job = JOB.replace('"src/k.cl"', '"lib.cl", "a.cl", "b.cl"');
  const files = {
    'job.clwb.json': job,
    'lib.cl': '',
    'a.cl': fill(1),
    'b.cl': 'kernel void b(){}',
  };
  await app.open(files, 'job.clwb.json');
  expect(tabs()).toEqual(['a.cl', 'b.cl']);
  editJob('job.clwb.json');
  await app.command('file.close');
  app.write({ 'job.clwb.json': `// Theirs.\n${job}` });
  const closing = answering('file.close', 'Save');
  await expect.poll(() => activeJob().conflict).toContain('Theirs');
  expect(await app.answer('Overwrite')).toBe('job.clwb.json has changed on disk');
  await closing;
  expect([allDocuments(), app.read('job.clwb.json')]).toEqual([[], `// Edited.\n${job}`]);
});

test('a job that names no source that can be read opens as text', async () => {
  await app.open({ 'job.clwb.json': JOB }, 'job.clwb.json');
  expect(tabs()).toEqual(['job.clwb.json']);
});

test('a save that fails says why and keeps the text', async () => {
  await app.open({ 'gone.cl': fill(4) }, 'gone.cl');
  app.type(fill(44));
  fs.rmSync(app.path('gone.cl'));
  fs.mkdirSync(app.path('gone.cl'));
  await app.command('file.save');
  expect(app.notices()).toEqual([expect.stringContaining('gone.cl')]);
  expect([unsaved(), app.text()]).toEqual([['gone.cl'], fill(44)]);
  await app.command('file.saveAs', { save: 'rescued.cl' });
  expect([unsaved(), app.read('rescued.cl')]).toEqual([[], fill(44)]);
});

test('a save never overwrites a change on disk unasked', async () => {
  await app.open({ 'shared.h': '// one\n' }, 'shared.h');
  app.type('// mine\n');
  app.write({ 'shared.h': '// four\n' });
  expect(await answering('file.save')).toBe('shared.h has changed on disk');
  expect(app.read('shared.h')).toBe('// four\n');
  resolveConflict(app.path('shared.h'), 'mine');
  await app.command('file.save');
  expect(app.read('shared.h')).toBe('// mine\n');

  app.type('// mine again\n');
  app.write({ 'shared.h': '// five\n' });
  await answering('file.save', 'Overwrite');
  expect(app.read('shared.h')).toBe('// mine again\n');
});

test('a renamed source takes its job along, and no name that is taken is given', async () => {
  const job = JOB.replace('src/', '');
  await app.open({ 'src/k.cl': fill(1), 'src/k.clwb.json': job, 'deep/a.h': '' }, '.', 'src/k.cl');
  await freshBuild();
  app.type(`${fill(1)}// unsaved`);
  await answering('file.rename', 'fill.cl');
  expect(tabs()).toEqual(['fill.cl']);
  expect(fs.readdirSync(app.path('src'))).toEqual(['fill.cl', 'fill.clwb.json']);
  expect(app.read('src/fill.clwb.json')).toBe(job.replace('k.cl', 'fill.cl'));
  expect(app.text()).toContain('// unsaved');
  expect(useRecent.getState().entries[0].path).toBe(app.path('src/fill.cl'));
  await app.command('file.revert');
  expect(app.text()).toBe(fill(1));

  void app.answer('deep');
  await expect(rename(app.path('src'))).rejects.toThrow('deep exists already');
  await Promise.all([rename(app.path('src')), app.answer('lib')]);
  expect(frontTab()).toBe(app.path('lib/fill.cl'));
  await app.run();
  expect(app.status()).toContain('Kernel');
});

test('a folder in the trash closes its tabs, but for those with unsaved text', async () => {
  await app.open({ 'old/a.h': '', 'old/b.h': '' }, '.', 'old/a.h', 'old/b.h');
  app.type('// unsaved');
  await Promise.all([trash(app.path('old')), app.answer('Move to Trash')]);
  expect([tabs(), fs.readdirSync(app.path())]).toEqual([['a.h'], []]);
  await expect.poll(() => getDocument(app.path('old/a.h')).deleted).toBe(true);
});

test('tabs step round, move and reopen, with pages after files', async () => {
  await app.open({ 'a.h': '', 'b.h': '' }, 'a.h', 'b.h');
  openPage('devices');
  await app.command('tabs.next');
  expect(front()).toBe('a.h');
  await app.command('tabs.previous');
  expect(useDocuments.getState()).toMatchObject({ page: 'devices', active: app.path('a.h') });
  moveTab(app.path('b.h'), app.path('a.h'));
  expect(tabs()).toEqual(['b.h', 'a.h', 'devices']);
  await app.command('file.closeAll');
  await app.command('file.reopen');
  await app.command('file.reopen');
  expect([tabs(), front()]).toEqual([['a.h', 'devices'], 'a.h']);
});

const halves = () =>
  useDocuments.getState().halves.map((half) => tabsOf(half).map((tab) => basename(tab)));

test('the active job follows the focused half, and stays beside a page', async () => {
  await app.open({ 'a.cl': '', 'b.cl': '', 'c.h': '' }, 'a.cl', 'b.cl');
  await app.command('split.move');
  expect([halves(), activeJob().path]).toEqual([[['b.cl'], ['a.cl']], app.path('a.clwb.json')]);
  await app.command('split.other');
  expect(activeJob().path).toBe(app.path('b.clwb.json'));
  openPage('devices', { beside: true });
  await app.command('file.close');
  expect(activeJob().path).toBe(app.path('b.clwb.json'));
  openPage('devices', { beside: true });
  expect(useDocuments.getState()).toMatchObject({ page: 'devices', active: app.path('b.cl') });
  await app.command('file.open', { open: ['c.h'] });
  expect(halves()).toEqual([
    ['b.cl', 'c.h'],
    ['a.cl', 'devices'],
  ]);
  await app.command('split.join');
  expect([halves(), front()]).toEqual([[['b.cl', 'c.h', 'a.cl', 'devices']], 'c.h']);
});

test('a file in both halves follows a new name in both, and only its last tab asks', async () => {
  await app.open({ 'a.h': '' }, 'a.h');
  await app.command('split.right');
  await answering('file.rename', 'b.h');
  await app.command('file.saveAs', { save: 'c.h' });
  expect(halves()).toEqual([['c.h'], ['c.h']]);
  app.type('// unsaved');
  await app.command('file.close');
  expect([halves(), unsaved()]).toEqual([[['c.h']], ['c.h']]);
  await app.command('split.right');
  await answering('file.closeAll', 'Save');
  expect([halves(), app.read('c.h')]).toEqual([[[]], '// unsaved']);
});

test('a file that cannot be opened is named, and the others still open', async () => {
  await app.open({ 'a.h': '', 'data.npy': '' }, 'data.npy', 'absent.cl', 'a.h');
  expect(app.notices().join()).toMatch(/data.npy holds data.*absent.cl: there is no such file/);
  expect(tabs()).toEqual(['a.h']);
});

async function historyOf(name = useJob.getState().jobPath) {
  const { entries, pinned } = await call('history.list', { file: app.path(name) });
  return { ids: entries.map(({ id }) => id), pinned };
}

const PINNED = { ids: [1], pinned: 1 };
const NONE = { ids: [], pinned: undefined };

async function runAndPin() {
  await app.run();
  expect(app.status()).toContain('Kernel');
  await call('history.pin', { file: useJob.getState().jobPath, id: 1 });
}

const renameTo = (from: string, name: string) =>
  Promise.all([rename(app.path(from)), app.answer(name)]);

test('an example stays as shipped: what is saved goes elsewhere, with its history', async () => {
  const copy = join(app.userData, 'examples/saxpy');
  const filesIn = (folder) => fs.readdirSync(folder).map((f) => app.read(resolve(folder, f)));
  await app.open({});
  await app.command('example:saxpy');
  await runAndPin();
  await app.view('launch').set('Value of a', '3');
  await app.command('file.saveAll');
  await app.command('file.save', { save: join(copy, 'saxpy.cl') });
  expect(app.notices()).toEqual([expect.stringContaining('stays as shipped')]);
  expect(unsaved()).toEqual(['saxpy.clwb.json']);

  app.type(fill(1));
  await freshBuild();
  await app.command('file.save', { save: 'mine.cl' });
  expect([tabs(), unsaved()]).toEqual([['mine.cl'], []]);
  expect(app.read('mine.clwb.json')).toContain('"fill"');
  expect(app.read('mine.clwb.json')).not.toMatch(/bytes|flops/);
  expect(await historyOf()).toEqual(PINNED);
  expect(filesIn(copy)).toEqual(filesIn(resolve('examples/saxpy')));

  await app.command('example:saxpy');
  expect(await historyOf()).toEqual(NONE);
  app.type('// mine');
  await app.view('examples').press('Reset SAXPY');
  await app.answer('Reset');
  await expect.poll(() => app.text()).toContain('kernel');
});

test('a copy of an example that was written to is kept, and the example opens as shipped', async () => {
  await app.open({});
  writeFiles(app.userData, { 'examples/saxpy/saxpy.cl': '// mine' });
  await app.command('example:saxpy');
  expect(app.text()).toBe(app.read(resolve('examples/saxpy/saxpy.cl')));
  const [, keptIn] = /kept in (.*)\.$/.exec(app.notices()[0]);
  expect(app.read(join(keptIn, 'saxpy.cl'))).toBe('// mine');
});

test('history and baseline follow a renamed source, job or folder, and restore no old name', async () => {
  await app.open({ 'p/job.clwb.json': JOB, 'p/src/k.cl': fill(3) }, '.', 'p/job.clwb.json');
  await runAndPin();
  app.type(fill(4));
  await renameTo('p/src/k.cl', 'fill.cl');
  await renameTo('p/job.clwb.json', 'new.clwb.json');
  await renameTo('p/src', 'lib');
  expect(app.view('results').text).not.toContain('This is the run of');
  await app.command('file.save');
  await app.command('file.closeAll');
  await renameTo('p', 'q');
  expect([await historyOf('q/new.clwb.json'), await historyOf('p/job.clwb.json')]).toEqual([
    PINNED,
    NONE,
  ]);
  expect(await call('history.version', { file: app.path('q/new.clwb.json'), id: 1 })).toEqual({
    [app.path('q/new.clwb.json')]: JOB.replace('src/k', 'lib/fill'),
    [app.path('q/lib/fill.cl')]: fill(3),
  });
});

test("a new kernel's history follows it to its name and to the next, and no other file's", async () => {
  await app.open({ 'a.h': '' }, '.');
  await app.command('file.new');
  app.type(fill(3));
  await runAndPin();
  await app.command('file.save', { save: 'a.cl' });
  expect(await historyOf('a.cl')).toEqual(PINNED);
  await app.command('file.closeAll');
  await renameTo('a.h', 'c.h');
  await renameTo('a.cl', 'b.cl');
  expect(await Promise.all(['a.cl', 'b.cl', 'c.cl'].map(historyOf))).toEqual([NONE, PINNED, NONE]);

  await app.command('file.new');
  app.type(fill(3));
  await runAndPin();
  await answering('file.close', "Don't Save");
  await app.command('file.new');
  expect(await historyOf()).toEqual(NONE);
});

test('a copy in another folder finds its headers and its data, and starts with the history', async () => {
  const job = JOB.replace('"buffers"', '"options": "-I inc",\n  "buffers"').replace(
    '"shape": [4]',
    '"shape": [4], "init": { "file": "x.csv" }',
  );
  const source = `#include <a.h>\n#include <b.h>\n#include "c.h"\n${fill(3)}`;
  const headers = { 'p/inc/a.h': '', 'p/b.h': '', 'p/src/c.h': '', 'p/x.csv': '1\n2\n3\n4\n' };
  const files = {
    'p/job.clwb.json': job,
    'p/src/k.cl': source,
    ...headers,
    'q/.keep': '',
    'r/.keep': '',
  };
  await app.open(files, '.', 'p/job.clwb.json');
  await runAndPin();
  await app.show('p/job.clwb.json');
  await app.command('file.saveAs', { save: 'q/job.clwb.json' });
  expect(app.read('q/job.clwb.json')).toContain('"-I ../p/inc -I ../p"');
  await app.show('p/src/k.cl');
  await app.command('file.saveAs', { save: 'r/k.cl' });
  await app.run();
  expect(app.status()).toContain('Kernel');
  expect(await historyOf('r/k.cl')).toEqual({ ids: [2, 1], pinned: 1 });
  expect(await historyOf('p/job.clwb.json')).toEqual(PINNED);
});

test('the Open Folder dialog puts another folder in the tree', async () => {
  await app.open({ 'only.cl': fill(1) });
  await app.command('file.openFolder', { open: ['.'] });
  expect(useFolder.getState().root).toBe(app.path());
  await expect.poll(() => app.view('files').all('treeitem')).toEqual(['only.cl']);
});
