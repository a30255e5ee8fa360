/** Paths of either family, for code that can't load `node:path`. */

const WINDOWS_ROOT = /^([A-Za-z]:[\\/]|\\\\[^\\/]+[\\/][^\\/]+[\\/]?)/;

const rootOf = (path: string): string =>
  WINDOWS_ROOT.exec(path)?.[0] ?? (path.startsWith('/') ? '/' : '');

const segmentsOf = (path: string): string[] =>
  path
    .slice(rootOf(path).length)
    .split(/[\\/]/)
    .filter((segment) => segment && segment !== '.');

export const baseName = (path: string): string => segmentsOf(path).at(-1) ?? '';

export const directoryOf = (path: string): string => resolvePath(path, '..');

/** `withSuffix('/a/blur.cl', '.clwb.json')` gives `/a/blur.clwb.json`. */
export const withSuffix = (path: string, suffix: string): string =>
  path.replace(/(?<=[^\\/])\.[^.\\/]*$/, '') + suffix;

/** `path` as seen from the absolute `directory`, with that system's separators. */
export function resolvePath(directory: string, path: string): string {
  const absolute = rootOf(path) ? path : `${directory.replace(/[\\/]$/, '')}/${path}`;
  const segments: string[] = [];
  for (const segment of segmentsOf(absolute)) {
    if (segment === '..') segments.pop();
    else segments.push(segment);
  }
  const root = rootOf(absolute);
  return WINDOWS_ROOT.test(root)
    ? root.replaceAll('/', '\\') + segments.join('\\')
    : root + segments.join('/');
}

/** The way from `directory` to `path`, with `/` as job files have it on every system. */
export function relativePath(directory: string, path: string): string {
  if (rootOf(directory).toLowerCase() !== rootOf(path).toLowerCase()) return path;
  const [from, to] = [segmentsOf(directory), segmentsOf(path)];
  let common = 0;
  while (common < from.length && from[common] === to[common]) common++;
  return [...from.slice(common).map(() => '..'), ...to.slice(common)].join('/');
}

/** Whether `path` is `folder` or lies below it. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) &&
  (path === folder || /[\\/]/.test(path.slice(folder.length - 1, folder.length + 1)));

/** Where `path` is once `from` is renamed `to`. */
export const movedPath = (path: string, from: string, to: string): string =>
  isWithin(from, path) ? to + path.slice(from.length) : path;
