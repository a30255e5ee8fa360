import { EventEmitter } from 'node:events';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { vi } from 'vitest';
import { FileAccess } from '../../electron/access';
import { createHandlers } from '../../electron/handlers';
import { GRANTS } from '../../electron/own-settings';
import { Router } from '../../electron/router';
import { Settings } from '../../electron/settings';
import { Engine } from '../../engine';
import type { Bridge } from '../../shared/ipc/contract';

/** What the system would give Electron. */
const system = vi.hoisted(() => ({ userData: '', open: [] as string[], save: '' }));
export { system };

vi.mock('electron', () => ({
  app: { getPath: () => system.userData },
  dialog: {
    showOpenDialog: async () => ({ filePaths: system.open }),
    showSaveDialog: async () => ({ filePath: system.save }),
  },
  shell: { trashItem: (path: string) => rm(path, { recursive: true }) },
  Menu: { buildFromTemplate() {}, setApplicationMenu() {} },
  nativeTheme: {},
}));

/** The real router, handlers and engine, behind a stand-in for the preload script's bridge. */
export class MainProcess {
  /** Every request so far, by channel. */
  readonly calls: [name: string, request: unknown][] = [];
  private readonly events = new EventEmitter();
  private running?: { router: Router; engine: Engine; settings: Settings };

  readonly bridge: Bridge = {
    invoke: async (id, name, request) => {
      this.calls.push([name, request]);
      let progressCount = 0;
      // As over IPC, nothing arrives in the sender's own turn.
      await new Promise(setImmediate);
      const reply = await this.running?.router.invoke(
        id,
        name,
        structuredClone(request),
        (news) => {
          progressCount++;
          setImmediate((sent) => this.events.emit('progress', id, sent), structuredClone(news));
        },
      );
      return this.running ? { ...structuredClone(reply), progressCount } : new Promise(() => {});
    },
    cancel: (id) => void setImmediate(() => this.running?.router.cancel(id)),
    onProgress: (listener) => void this.events.on('progress', listener),
    on: (name, listener) => {
      this.events.on(name, listener);
      return () => this.events.off(name, listener);
    },
    grantDropped: () => Promise.reject(new Error('A drop needs the real window.')),
    platform: 'linux',
  };

  /** `requested` stands for the command line. */
  start(userData: string, requested: string[]): void {
    system.userData = userData;
    const engine = new Engine({ workerScript: resolve('dist/worker.cjs') });
    const settings = new Settings(join(userData, 'settings'));
    const access = new FileAccess(settings.read(GRANTS), (grants) => settings.keep(GRANTS, grants));
    const webContents = {
      isDestroyed: () => !this.running,
      send: (_wire: string, name: string, event: unknown) => this.events.emit(name, event),
      on() {},
      setZoomLevel() {},
    };
    const handlers = createHandlers({
      ...{ engine, settings, access, examples: resolve('examples') },
      window: { webContents } as never,
      requests: { take: () => requested.splice(0) } as never,
    });
    this.running = { router: new Router(handlers), engine, settings };
  }

  async quit(): Promise<void> {
    await new Promise(setImmediate);
    const { router, engine, settings } = this.running;
    this.running = undefined;
    this.events.removeAllListeners();
    router.cancelAll();
    engine.dispose();
    await settings.flush();
  }
}
