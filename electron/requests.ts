import { resolve } from 'node:path';
import { app } from 'electron';

/** Run as `electron APP FILE...`, the app's own folder is an argument too. */
const commandLinePaths = process.argv
  .filter((arg) => !arg.startsWith('-'))
  .slice(process.defaultApp ? 2 : 1)
  .map((file) => resolve(file));

/** What to open, from this command line, from a later one or from macOS. It waits for the page. */
export class OpenRequests {
  private readonly paths = [...commandLinePaths];
  onRequest = (): void => {};

  /** False if the app is running already: that one has then been given the paths. */
  listen(): boolean {
    app.on('second-instance', (_event, _argv, _folder, data) => {
      this.add((data as { paths?: string[] } | null)?.paths ?? []);
    });
    app.on('open-file', (event, path) => {
      event.preventDefault();
      this.add([path]);
    });
    // Two apps on one user-data folder would overwrite each other's unsaved text.
    return app.requestSingleInstanceLock({ paths: commandLinePaths });
  }

  private add(paths: readonly string[]): void {
    this.paths.push(...paths);
    this.onRequest();
  }

  take(): string[] {
    return this.paths.splice(0);
  }
}
