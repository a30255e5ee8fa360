import './page';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createElement, type ComponentType } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { driverEnvironment, type DriverName, type FakeDriver } from '../drivers';
import { type Files, makeFolder, removeFolders, writeFiles } from '../folders';
import { MainProcess, system } from './main-process';
import { drawn, View } from './view';

export { floating, matching } from './view';

const connect = () => {
  const main = new MainProcess();
  Object.assign(window, { clwb: main.bridge });
  return main;
};
// The renderer looks for its bridge as it loads, so a test imports this file before any store.
let main = connect();

/** Every feature but those that are the editor or add to it. */
const FEATURES = import.meta.glob([
  '../../renderer/*/feature.{ts,tsx}',
  '!**/{editor,*-editor,language,job-language,assembly}/*',
]);

const loadRenderer = async () => ({
  ...(await import('../../renderer/documents/store')),
  ...(await import('../../renderer/job/active')),
  ...(await import('../../renderer/tasks/turns')),
  ...(await import('../../renderer/ui/Menu')),
  ...(await import('../../renderer/ui/Tooltip')),
  ...(await import('../../renderer/workbench/commands')),
  ...(await import('../../renderer/workbench/notices')),
  ...(await import('../../renderer/workbench/question')),
  ...(await import('../../renderer/workbench/registry')),
  ...(await import('../../renderer/workbench/start')),
});

const until = <Value>(found: () => Value) => vi.waitUntil(found, { timeout: 60_000, interval: 5 });

/** The app without Electron: the renderer's features, on the real main process and drivers. */
export class Workbench {
  userData = makeFolder();
  /** What relative paths are in. `open` makes a new one. */
  private folder = makeFolder();
  private renderer: Awaited<ReturnType<typeof loadRenderer>>;
  private readonly views = new Map<string, { view: View; root: Root }>();

  async start(): Promise<void> {
    main.start(this.userData, []);
    const modules = await Promise.all(Object.values(FEATURES).map((load) => load()));
    this.renderer = await loadRenderer();
    await this.renderer.startFeatures(modules.map(({ feature }) => feature));
    await until(() => this.renderer.useDocuments.getState().started);
    await this.renderer.jobSelected();
  }

  async quit(): Promise<void> {
    this.closeViews();
    window.dispatchEvent(new Event('beforeunload'));
    await main.quit();
  }

  /** The stores are new ones afterwards: reach them with `await import()`. */
  async restart(meanwhile = () => {}): Promise<void> {
    await this.quit();
    meanwhile();
    vi.resetModules();
    main = connect();
    await this.start();
  }

  path = (name = ''): string => resolve(this.folder, name);
  read = (name: string): string => readFileSync(this.path(name), 'utf8');
  write = (files: Files): void => writeFiles(this.folder, files);

  /** Drops every open file, and opens `names` of a new folder that holds `files`. */
  async open(files: Files, ...names: string[]): Promise<void> {
    this.renderer.setHalves([], { documents: {} });
    this.folder = makeFolder(files);
    if (names.length) await this.command('file.open', { open: names });
  }

  /** Answers the system's dialogs from now on. One with no answer is cancelled. */
  chooseInDialogs({ open = [], save }: { open?: string[]; save?: string }): void {
    Object.assign(system, { open: open.map(this.path), save: save && this.path(save) });
  }

  /** Chooses a command, and waits for its end. */
  async command(id: string, inDialogs = {}): Promise<void> {
    const { allCommands, attempt, jobSelected } = this.renderer;
    this.chooseInDialogs(inDialogs);
    const { enabled, run } = allCommands().find((command) => command.id === id);
    expect(enabled?.(), `whether ${id} is enabled`).not.toBe(false);
    await attempt(run);
    await jobSelected();
    await drawn();
  }

  run = (): Promise<void> => this.command('run.start');

  /** Waits for the end of a task that a button started. */
  async idle(): Promise<void> {
    await until(() => !this.renderer.useTurn.getState().running);
    await drawn();
  }

  /** Brings a file's tab to the front. */
  async show(name: string): Promise<void> {
    this.renderer.showDocument(this.path(name));
    await this.renderer.jobSelected();
    await drawn();
  }

  /** Replaces the text of the tab in front. */
  type(text: string): void {
    this.renderer.editDocument(this.renderer.useDocuments.getState().active, text);
  }

  /** Of an open file, by default the one in front. */
  text(name = this.renderer.useDocuments.getState().active): string | undefined {
    return this.renderer.getDocument(this.path(name))?.text;
  }

  /** Answers the next question, or cancels it, and gives its title. */
  async answer(answer?: string): Promise<string> {
    const { title, resolve } = await until(() => this.renderer.useQuestions.getState().pending[0]);
    resolve(answer);
    await drawn();
    return title;
  }

  /** Those since the last call. One that a test leaves unread fails it. */
  notices(): readonly string[] {
    const { messages } = this.renderer.useNotices.getState();
    this.renderer.useNotices.setState({ messages: [] });
    return messages;
  }

  /** What the page has asked of the main process on a channel. */
  requests = (channel: string): unknown[] =>
    main.calls.filter(([name]) => name === channel).map(([, request]) => request);

  /** Draws a panel, a page or a sidebar view by its id, or a slot such as `status`. */
  view(id: string): View {
    const { attempt, contributions, Menu, TooltipProvider } = this.renderer;
    if (this.views.has(id)) return this.views.get(id).view;
    const all = (['panels', 'pages', 'sidebarViews'] as const).flatMap(contributions);
    const named = all.find((view) => view.id === id);
    const parts: ComponentType[] = named ? [named.component] : contributions(id as 'status');
    const children = parts.map((part) => createElement(part));
    if (!this.views.size) children.push(createElement(Menu, { attempt }));
    const view = new View(document.body.appendChild(document.createElement('div')));
    const root = createRoot(view.element);
    flushSync(() => root.render(createElement(TooltipProvider, null, ...children)));
    this.views.set(id, { view, root });
    return view;
  }

  /** What the status bar says of the task under way, or of the last. */
  status = (): string => this.view('status').all('status', 'Run status')[0];

  /** The text of each row of Problems. */
  problems = (): string[] => this.view('problems').all('listitem');

  closeViews(): void {
    for (const { view, root } of this.views.values()) {
      root.unmount();
      view.element.remove();
    }
    this.views.clear();
  }
}

/** One workbench for a test file, with no tab open, which sees only the named drivers. */
export function useWorkbench(...drivers: (DriverName | FakeDriver)[]): Workbench {
  Object.assign(process.env, driverEnvironment(...drivers));
  const app = new Workbench();
  writeFiles(app.userData, {
    'settings/tabs.json': { version: 1, value: { tabs: [], pages: [] } },
  });
  beforeAll(() => app.start());
  afterEach(() => {
    app.closeViews();
    expect(app.notices(), 'notices that the test did not expect').toEqual([]);
  });
  afterAll(() => app.quit().then(removeFolders));
  return app;
}
