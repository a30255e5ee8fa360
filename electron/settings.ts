import { mkdirSync, readdirSync, renameSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type * as z from 'zod';
import { onceFree, onceFreeSync } from '../engine/data/held';
import { valueOf, type LoadedSettings, type Slice, type Stored } from '../shared/ipc/settings';
import { createSerialQueue } from '../shared/serial';
import { refuse } from './documents';
import { readSettingsFile, settingsFile } from './settings-file';

/** A folder of small JSON files, one a feature, so that damage to one costs only that one. */
export class Settings {
  private readonly slices = new Map<string, Stored>();
  private readonly unreported: string[] = [];
  private readonly written = new Map<string, Stored>();
  private readonly inTurn = createSerialQueue();

  constructor(private readonly folder: string) {
    for (const name of this.namesOnDisk()) {
      try {
        this.slices.set(name, readSettingsFile(folder, name));
      } catch {
        this.unreported.push(this.setAside(name));
      }
    }
  }

  private namesOnDisk(): string[] {
    try {
      mkdirSync(this.folder, { recursive: true });
      const files = readdirSync(this.folder).filter((file) => file.endsWith('.json'));
      return files.map((file) => basename(file, '.json'));
    } catch {
      // The app still opens, and the first save says what is wrong with the folder.
      return [];
    }
  }

  private pathOf(name: string): string {
    return settingsFile(this.folder, name);
  }

  /** A value that breaks the slice's schema is set aside. */
  read<Schema extends z.ZodType>(slice: Slice<Schema>): z.output<Schema> | undefined {
    const stored = this.slices.get(slice.name);
    const value = stored && valueOf(slice, stored);
    if (stored && value === undefined) this.unreported.push(this.setAside(slice.name));
    return value;
  }

  /** For the main process's own slices. The page's saves report a folder that can't be written. */
  keep<Schema extends z.ZodType>({ name, version }: Slice<Schema>, value: z.output<Schema>): void {
    this.set(name, { version, value }).catch(() => {});
  }

  load(): LoadedSettings {
    return { slices: Object.fromEntries(this.slices), setAside: this.unreported.splice(0) };
  }

  /** Gives where the file is now. */
  setAside(name: string): string {
    const path = this.pathOf(name);
    const aside = `${path}.damaged-${new Date().toISOString().replace(/\D/g, '')}`;
    this.slices.delete(name);
    try {
      onceFreeSync(() => renameSync(path, aside));
      return aside;
    } catch {
      return path;
    }
  }

  /** Values that arrive while the disk is busy are written once, as the last of them. */
  set(name: string, stored: Stored): Promise<void> {
    this.slices.set(name, stored);
    return this.inTurn(() => this.write(name));
  }

  private async write(name: string): Promise<void> {
    const stored = this.slices.get(name);
    if (!stored || stored === this.written.get(name)) return;
    try {
      await mkdir(this.folder, { recursive: true });
      await onceFree(() =>
        writeFileAtomic(this.pathOf(name), `${JSON.stringify(stored, null, 2)}\n`),
      );
      this.written.set(name, stored);
    } catch (error) {
      refuse('save', this.pathOf(name), error);
    }
  }

  flush(): Promise<void> {
    return this.inTurn(() => {});
  }
}
