import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import type { Bridge } from '../shared/ipc/contract';
import { expect, shareApp, test } from './app';
import { editorLines, fileTab, panel, pasteOver, run } from './workbench';

declare const clwb: Bridge;

const MARKUP = '<img src=x id=planted><b id=planted>bold';

const app = shareApp({
  files: {
    'work/fill.cl': '__kernel void fill(__global int *out) { out[get_global_id(0)] = 7; }\n',
    'work/shared.clwb.json': '{ "version": 1, "sources": ["../common/a.cl"], "steps": [] }',
    'common/a.cl': '// a',
    'common/b.cl': '// b',
  },
});

// The page's own ids are positive.
let lastId = 0;

const invoke = (name: string, request?: unknown) =>
  app().page.evaluate(
    (args: any) => clwb.invoke(args[0], args[1], args[2]),
    [--lastId, name, request],
  );

const refusal = (text: string) => ({ problems: [{ message: expect.stringContaining(text) }] });

test('first opens a copy of the example', async () => {
  const path = join(app().userData, 'examples/saxpy/saxpy.cl');
  await expect(fileTab(app().page, 'saxpy.cl')).toHaveAttribute('title', path);
});

test('has no Node, runs no inline script and opens no window', async () => {
  const reach = await app().page.evaluate(async () => {
    const script = document.createElement('script');
    script.textContent = 'window.inlineRan = true';
    document.head.append(script);
    // From a timer, since what the debugger evaluates is excused from the policy.
    setTimeout('window.textRan = true');
    await new Promise((resolve) => setTimeout(resolve));
    const names = ['require', 'process', 'Buffer', 'inlineRan', 'textRan', 'clwb'];
    return {
      globals: names.filter((name) => name in window),
      opened: window.open('about:blank'),
      notifications: await Notification.requestPermission(),
    };
  });
  expect(reach).toEqual({ globals: ['clwb'], opened: null, notifications: 'denied' });
});

test('is isolated and sandboxed', async () => {
  const preferences = await app().inMain(({ BrowserWindow }) =>
    (BrowserWindow.getAllWindows()[0].webContents as any).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  });
});

test('loads nothing from outside the app', async () => {
  const requests: string[] = [];
  const server = createServer(({ url }, response) => response.end(String(requests.push(url!))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  try {
    const blocked = await app().page.evaluate(async (origin) => {
      const directives = new Set<string>();
      const tags = ['img', 'script', 'iframe'].map((tag) =>
        Object.assign(document.createElement(tag), { src: `${origin}/${tag}` }),
      );
      await new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
          if (directives.add(effectiveDirective).size === 4) resolve(undefined);
        });
        document.body.append(...tags);
        fetch(`${origin}/fetch`).catch(() => {});
      });
      for (const tag of tags) tag.remove();
      return [...directives].sort();
    }, origin);
    expect(blocked).toEqual(['connect-src', 'frame-src', 'img-src', 'script-src-elem']);
    expect(requests).toEqual([]);
  } finally {
    server.close();
  }

  const served = await app().page.evaluate(() =>
    Promise.all(
      ['/main.js', '/../main.cjs', '/%2e%2e/main.cjs', '/..%2fmain.cjs'].map((path) =>
        fetch(path).then(
          ({ ok }) => ok,
          () => false,
        ),
      ),
    ),
  );
  expect(served).toEqual([true, false, false, false]);
});

test('answers no other window, even one with the same page and preload script', async () => {
  const answer = await app().inMain(async ({ BrowserWindow }, preload) => {
    const other = new BrowserWindow({ show: false, webPreferences: { preload } });
    try {
      await other.loadURL('clwb://app/main.css');
      return await other.webContents.executeJavaScript(
        "clwb.invoke(1, 'files.requested').then(JSON.stringify, String)",
      );
    } finally {
      other.destroy();
    }
  }, resolve('dist/preload.cjs'));
  expect(answer).toContain('No handler registered');
});

test('refuses calls that the contract does not allow', async () => {
  expect(await invoke('constructor')).toMatchObject(refusal('no call named constructor'));
  expect(await invoke('files.read', { path: 7 })).toMatchObject(refusal('path: Invalid input'));
  expect(await invoke('job.run', null)).toMatchObject(refusal('Bad request for job.run'));
  expect(await invoke('job.run', { file: 'a', shell: 'sh' })).toMatchObject(refusal('"shell"'));
});

test('reaches only opened files, their folders and their sources', async () => {
  const outside = refusal('outside the folders');
  const [fill, a, b] = ['work/fill.cl', 'common/a.cl', 'common/b.cl'].map((f) => app().path(f));
  expect(await invoke('job.run', { file: fill })).toMatchObject(outside);

  await app().stubDialogs({ open: ['work/shared.clwb.json'] });
  await app().menu('file.open');
  await expect(fileTab(app().page, 'a.cl')).toBeVisible();
  for (const path of [fill, a]) {
    expect(await invoke('files.read', { path })).toMatchObject({ value: { path } });
  }
  expect(await invoke('files.read', { path: b })).toMatchObject(outside);
  expect(await invoke('files.save', { path: b, text: '' })).toMatchObject(outside);
  expect(await invoke('job.inspect', { file: fill, texts: { [b]: '' } })).toMatchObject(outside);
  const stored = { version: 1, value: { files: [b], folders: [] } };
  expect(await invoke('settings.save', { name: 'grants', stored })).toHaveProperty('problems');
  expect(app().read('common/b.cl')).toBe('// b');
});

test('markup in a file name, printf, a build log or a kernel name stays text', async () => {
  const { page } = app();
  app().write(
    `markup/${MARKUP}.cl`,
    `__kernel void say(__global int *out) {
      if (get_global_id(0) == 0) printf("printed ${MARKUP}\\n");
      out[get_global_id(0)] = 1;
    }`,
  );
  await app().stubDialogs({ open: [`markup/${MARKUP}.cl`] });
  await app().menu('file.open');
  await expect(fileTab(page, `${MARKUP}.cl`)).toBeVisible();
  await expect(editorLines(page)).toContainText('say');
  await run(page);
  await page.getByRole('tab', { name: 'Output' }).click();
  await expect(panel(page, 'Output')).toContainText(`printed ${MARKUP}`);
  await expect(page.locator('#planted')).toHaveCount(0);

  await pasteOver(page, `#error built ${MARKUP}`);
  await run(page);
  await expect(panel(page, 'Problems')).toContainText(`built ${MARKUP}`);
  await page.getByRole('tab', { name: 'Output' }).click();
  await expect(panel(page, 'Output')).toContainText(`built ${MARKUP}`);
  await expect(page.locator('#planted')).toHaveCount(0);

  const steps = [{ kernel: MARKUP, global: [1] }];
  app().write('work/named.clwb.json', JSON.stringify({ version: 1, sources: ['fill.cl'], steps }));
  await app().stubDialogs({ open: ['work/named.clwb.json'] });
  await app().menu('file.open');
  await expect(fileTab(page, 'fill.cl')).toHaveAttribute('aria-selected', 'true');
  await run(page);
  await expect(panel(page, 'Problems')).toContainText(MARKUP);
  await expect(page.locator('#planted')).toHaveCount(0);
});

// Last, because Playwright goes on waiting for a navigation that Electron has refused.
test('stays on its page', async () => {
  const refused = await app().inMain(({ BrowserWindow }, address) => {
    const page = BrowserWindow.getAllWindows()[0].webContents;
    void page.executeJavaScript(`location.href = '${address}'`);
    return new Promise((resolve) =>
      page.once('will-navigate', (event) => resolve([event.defaultPrevented, page.getURL()])),
    );
  }, 'clwb://app/main.css');
  expect(refused).toEqual([true, 'clwb://app/index.html']);
});
