import fs from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { resolveConflict } from '../documents/disk';
import { openPage } from '../documents/pages';
import { useRecent } from '../documents/recent';
import { allDocuments, getDocument, isDirty, useDocuments } from '../documents/store';
import { rename, trash } from '../files/actions';
import { useFolder } from '../files/store';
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
  expect(front()).toBe('k.cl');
  await app.show('job.clwb.json');
  await app.command('file.saveAs', { save: 'src/moved.clwb.json' });
  expect([tabs(), front()]).toEqual([['k.cl', 'moved.clwb.json'], 'moved.clwb.json']);
  expect(app.read('src/moved.clwb.json')).toBe(JOB.replace('src/k.cl', 'k.cl'));
  expect(app.read('job.clwb.json')).toBe(JOB);
});

test('a source saved under a new name takes its launch settings along', async () => {
  await app.open(WITH_JOB, 'job.clwb.json');
  await app.command('file.saveAs', { save: 'copy.cl' });
  expect(tabs()).toContain('copy.clwb.json');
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
  expect(tabs()).toEqual(['fill.cl', 'fill.clwb.json']);
  expect(fs.readdirSync(app.path('src'))).toEqual(tabs());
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

test('a file that cannot be opened is named, and the others still open', async () => {
  await app.open({ 'a.h': '', 'data.npy': '' }, 'data.npy', 'absent.cl', 'a.h');
  expect(app.notices().join()).toMatch(/data.npy holds data.*absent.cl: there is no such file/);
  expect(tabs()).toEqual(['a.h']);
});

test('an example opens as a copy that keeps what is saved, until it is reset', async () => {
  const [copy, original] = [join(app.userData, 'examples'), 'examples'].map((folder) =>
    join(folder, 'saxpy/saxpy.cl'),
  );
  const text = fs.readFileSync(original, 'utf8');
  async function openExample() {
    await app.view('examples').press(/^SAXPY \w/);
    await expect.poll(frontTab).toBe(copy);
  }
  await app.open({});
  await openExample();
  app.type('// mine');
  await app.command('file.save');
  expect(app.read(copy)).toBe('// mine');
  await app.command('file.close');
  await openExample();
  expect(app.text()).toBe('// mine');

  await app.view('examples').press('Reset SAXPY');
  await app.answer('Reset');
  await expect.poll(() => app.text()).toContain('kernel');
  expect([copy, original].map((path) => fs.readFileSync(path, 'utf8'))).toEqual([text, text]);
});

test('the Open Folder dialog puts another folder in the tree', async () => {
  await app.open({ 'only.cl': fill(1) });
  await app.command('file.openFolder', { open: ['.'] });
  expect(useFolder.getState().root).toBe(app.path());
  await expect.poll(() => app.view('files').all('treeitem')).toEqual(['only.cl']);
});
