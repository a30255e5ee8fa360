import { statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fail } from '../shared/problem';

export const SOURCE_EXTENSIONS = ['cl', 'ocl', 'clh', 'clc', 'clcpp', 'h', 'inc', 'inl'];

const isSource = (path: string): boolean =>
  SOURCE_EXTENSIONS.some((extension) => path.toLowerCase().endsWith(`.${extension}`));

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

/** The files that the page may name: what the user opened, their folders and their sources. */
export class FileAccess {
  private readonly files = new Set<string>();
  private readonly folders = new Set<string>();

  /** For a file that the user chose, in a dialog or on the command line. */
  grant(path: string): void {
    this.files.add(resolve(path));
    this.folders.add(dirname(resolve(path)));
  }

  grantFolder(path: string): void {
    this.folders.add(resolve(path));
  }

  /** For what the user chose, be it a file or a folder. */
  grantChosen(path: string): void {
    if (isFolder(path)) this.grantFolder(path);
    else this.grant(path);
  }

  /** For a file that a job or a build log names. The page can write those, so only sources count. */
  grantSource(path: string): void {
    if (isSource(path)) this.files.add(resolve(path));
  }

  check(path: string): void {
    const allowed =
      isAbsolute(path) &&
      (this.files.has(resolve(path)) || [...this.folders].some((folder) => holds(folder, path)));
    if (!allowed) {
      fail('input', `${path} is outside the folders that you opened. Open it with File > Open.`);
    }
  }
}
