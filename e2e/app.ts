import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import {
  _electron,
  expect,
  test as base,
  type ElectronApplication,
  type Locator,
  type Page,
} from '@playwright/test';
import type * as Electron from 'electron';
import type { Bridge } from '../shared/ipc/contract';

declare const clwb: Bridge;

export { expect };

const display = process.env.CLWB_DISPLAYS?.split(',')[Number(process.env.TEST_PARALLEL_INDEX)];
if (display) process.env.DISPLAY = display;

/** For `env`: long kernels on every core would slow the tests beside this one. */
export const ONE_CORE = { POCL_MAX_PTHREAD_COUNT: '1', LP_NUM_THREADS: '1' };

export interface LaunchOptions {
  /** What the workspace holds, by relative path. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** Files of the workspace to name on the command line. With none, SAXPY is opened. */
  readonly open?: readonly string[];
  /** Leaves a first start on the welcome page, with no example. */
  readonly welcome?: boolean;
  readonly env?: Readonly<Record<string, string>>;
  /** Files of its settings folder, by the name of their slice. */
  readonly settings?: Readonly<Record<string, string | Uint8Array>>;
  /** An earlier app's `userData`, to start again where it left off. */
  readonly userData?: string;
  /** An installed app, in place of the checkout's. */
  readonly installed?: string;
}

/** Answers for the native dialogs. One that is absent is cancelled. */
export interface DialogAnswers {
  readonly open?: readonly string[];
  readonly save?: string;
  /** The label of the button to press in a message box. */
  readonly button?: string;
}

/** The real app, with a workspace and a user-data folder of its own. */
export class App {
  /** Uncaught exceptions of the page. Any that are left here fail the test. */
  readonly errors: string[] = [];
  readonly process;

  private constructor(
    readonly electron: ElectronApplication,
    readonly page: Page,
    private readonly folder: string,
    readonly userData: string,
  ) {
    this.process = electron.process();
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    // Electron answers beforeunload itself. Without a listener Playwright would answer it too.
    page.on('dialog', () => {});
  }

  static async launch(options: LaunchOptions = {}): Promise<App> {
    const { files = {}, open = [], settings = {}, env, installed } = options;
    const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'clwb-e2e-')));
    const cwd = join(folder, 'workspace');
    fs.mkdirSync(cwd);
    for (const [name, contents] of Object.entries(files)) write(join(cwd, name), contents);
    const userData = options.userData ?? join(folder, 'user-data');
    for (const [name, text] of Object.entries(settings))
      write(join(userData, `settings/${name}.json`), text);
    const { executable, args } = JSON.parse(process.env.CLWB_LAUNCH!);
    const switches = args.filter((arg: string) => arg.startsWith('--'));
    const electron = await _electron.launch({
      executablePath: installed ?? executable,
      args: [...(installed ? switches : args), `--user-data-dir=${userData}`, ...open],
      cwd,
      env: { ...process.env, CLWB_DATA: join(userData, 'data'), ...env },
      timeout: 90_000,
    });
    const page = await electron.firstWindow({ timeout: 90_000 });
    const app = new App(electron, page, folder, userData);
    await page.waitForURL('clwb://**', { timeout: 90_000 });
    app.errors.push(...(await page.pageErrors()).map((error) => error.stack ?? error.message));
    if (!open.length && !options.welcome && !options.userData) {
      await page.locator('.welcome').getByText('SAXPY').click();
      await page.locator('.view-line').first().waitFor();
    }
    return app;
  }

  /** The absolute path of a file in the workspace. An absolute one stays as it is. */
  path(name = ''): string {
    return resolve(this.folder, 'workspace', name);
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  write(name: string, contents: string | Uint8Array): void {
    write(this.path(name), contents);
  }

  /** Runs `action` in the main process. It is sent as text, so it sees only its arguments. */
  inMain<Result, Arg = undefined>(
    action: (electron: typeof Electron, arg: Arg) => Result,
    arg?: Arg,
  ): Promise<Awaited<Result>> {
    // On Node 18, Playwright's own way to reach the electron module fails.
    const electron = `electron?.app ? electron : process.mainModule.require('electron')`;
    const call = new Function('electron', 'arg', `return (${action})(${electron}, arg)`);
    return this.electron.evaluate(call as () => Awaited<Result>, arg);
  }

  /** Answers the native dialogs from now on. Paths are relative to the workspace. */
  async stubDialogs({ open = [], save, button }: DialogAnswers): Promise<void> {
    const answers = { open: open.map((f) => this.path(f)), save: save && this.path(save), button };
    await this.inMain(({ app, dialog }, { open, save, button }) => {
      const messages: string[] = [];
      const press = (_: unknown, box: Electron.MessageBoxOptions) => {
        messages.push(box.message);
        return button === undefined ? box.cancelId : box.buttons?.indexOf(button);
      };
      Object.assign(app, { messages });
      Object.assign(dialog, {
        showOpenDialog: async () => ({ canceled: !open.length, filePaths: open }),
        showSaveDialog: async () => ({ canceled: !save, filePath: save ?? '' }),
        showMessageBox: async (...args: Parameters<typeof press>) => ({ response: press(...args) }),
        showMessageBoxSync: press,
      });
    }, answers);
  }

  /** What message boxes have said since `stubDialogs`. */
  messages(): Promise<string[]> {
    return this.inMain(({ app }) => Reflect.get(app, 'messages'));
  }

  /** Chooses the native menu's item for a command, such as `file.save`, and waits until it starts. */
  async menu(id: string): Promise<void> {
    const listed = () =>
      this.inMain(({ Menu }, id) => !!Menu.getApplicationMenu()?.getMenuItemById(id), id);
    await expect.poll(listed, `the menu item ${id}`).toBe(true);
    // Keys and clicks take another way to the page, and could overtake the command.
    const arrival = await this.page.evaluateHandle(() => ({
      done: new Promise<void>((resolve) => {
        const stop = clwb.on('command', () => resolve(stop()));
      }),
    }));
    await this.inMain(({ Menu }, id) => {
      Menu.getApplicationMenu()!.getMenuItemById(id)!.click({});
    }, id);
    await arrival.evaluate(({ done }) => done);
  }

  /** Drops files of the workspace on an element, as a file manager does. */
  async drop(target: Locator, ...names: string[]): Promise<void> {
    await target.scrollIntoViewIfNeeded();
    const box = (await target.boundingBox())!;
    const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const data = { items: [], files: names.map((name) => this.path(name)), dragOperationsMask: 1 };
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, data, ...at });
    }
    await session.detach();
  }

  expectNoErrors(): void {
    expect(this.errors.splice(0), 'uncaught exceptions in the page').toEqual([]);
  }

  /** Ends the app without asking about unsaved text. Its folders stay until the test ends. */
  async close(): Promise<void> {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    const exited = once(this.process, 'exit');
    await this.inMain(({ BrowserWindow }) => {
      for (const window of BrowserWindow.getAllWindows()) setImmediate(() => window.destroy());
    }).catch(() => this.process.kill('SIGKILL'));
    await this.electron.close().catch(() => {});
    await exited;
  }

  async dispose(): Promise<void> {
    await this.close();
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}

function write(path: string, contents: string | Uint8Array): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, contents);
}

async function inspectAfterTest(app: App): Promise<void> {
  const info = base.info();
  if (info.status !== info.expectedStatus) {
    await app.page
      .screenshot({ path: info.outputPath('failure.png'), timeout: 5000 })
      .catch(() => {});
  }
  app.expectNoErrors();
}

/** `launch` opens an app for one test. */
export const test = base.extend<{ launch: typeof App.launch }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  launch: async ({}, use) => {
    const apps: App[] = [];
    await use(async (options) => {
      const app = await App.launch(options);
      apps.push(app);
      return app;
    });
    try {
      for (const app of apps) await inspectAfterTest(app);
    } finally {
      for (const app of apps.reverse()) await app.dispose();
    }
  },
});

/**
 * One app for all the tests of a file or a `describe`: `const app = shareApp()`, then `app().page`.
 * The test after a failure gets a new app, so a file whose tests build on each other is `serial`.
 */
export function shareApp(options?: LaunchOptions): () => App {
  let app: App | undefined;
  test.beforeAll(async () => {
    app = await App.launch(options);
  });
  test.afterEach(() => app && inspectAfterTest(app));
  test.afterAll(() => app?.dispose());
  return () => app!;
}
