import { statSync } from 'node:fs';
import { dirname, isAbsolute, parse, relative, resolve, sep } from 'node:path';
import { Documents } from '../engine/source/documents';
import { findFormat } from '../shared/data/formats';
import { hostLanguageOf } from '../shared/embedded/names';
import { holdsKernelString } from '../shared/embedded/strings';
import { fail } from '../shared/problem';

export const SOURCE_EXTENSIONS = ['cl', 'ocl', 'clh', 'clc', 'clcpp', 'opencl', 'h', 'inc', 'inl'];

const isSource = (path: string): boolean =>
  SOURCE_EXTENSIONS.some((extension) => path.toLowerCase().endsWith(`.${extension}`));

/** Any program may hold secrets, so only one with a kernel in it counts as a source. */
function isHostWithKernel(path: string): boolean {
  try {
    return !!hostLanguageOf(path) && holdsKernelString(path, new Documents().read(path));
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Hidden names are left out: a kernel opened in the home folder must not expose `.ssh`. */
function holds(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return !isAbsolute(inside) && !inside.split(sep).some((name) => name.startsWith('.'));
}

export interface Grants {
  readonly files: string[];
  readonly folders: string[];
}

/** How many of each kind, the latest, are kept for the next start. */
const REMEMBERED = 500;

/** The files that the page may name: what the user opened, their folders and their sources. */
export class FileAccess {
  private readonly files: Set<string>;
  private readonly folders: Set<string>;

  /** Grants outlive the app, so that its tabs and its recent list can be opened again. */
  constructor(
    earlier?: Grants,
    private readonly onChange?: (grants: Grants) => void,
  ) {
    this.files = new Set(earlier?.files);
    this.folders = new Set(earlier?.folders);
  }

  private add(set: Set<string>, path: string): void {
    set.delete(path);
    set.add(path);
    const latest = (all: Set<string>) => [...all].slice(-REMEMBERED);
    this.onChange?.({ files: latest(this.files), folders: latest(this.folders) });
  }

  /** For a file that the user chose, in a dialog or on the command line. */
  grant(path: string): void {
    this.add(this.files, resolve(path));
    this.grantFolder(dirname(resolve(path)));
  }

  grantFolder(path: string): void {
    this.add(this.folders, resolve(path));
  }

  /** For what the user chose, be it a file or a folder. */
  grantChosen(path: string): void {
    if (isFolder(path)) this.grantFolder(path);
    else this.grant(path);
  }

  /** For a file that a job or a build log names. The page can write those, so only sources count. */
  grantSource(path: string): void {
    if (this.allows(resolve(path))) return;
    if (isSource(path) || isHostWithKernel(path)) this.add(this.files, resolve(path));
  }

  allows(path: string): boolean {
    return (
      isAbsolute(path) &&
      (this.files.has(resolve(path)) || [...this.folders].some((folder) => holds(folder, path)))
    );
  }

  /** A job may read its data from anywhere, and the page may learn that such a file has changed. */
  mayWatch(path: string): boolean {
    return (
      this.allows(path) || (isAbsolute(path) && !!findFormat(path) && holds(parse(path).root, path))
    );
  }

  /** Gives the path back, if it is allowed. */
  check(path: string): string {
    if (this.allows(path)) return path;
    return fail(
      'input',
      `${path} is outside the folders that you opened. Open it with File > Open.`,
    );
  }
}
