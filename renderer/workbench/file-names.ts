import { baseName, directoryOf } from '../../shared/paths';

const OTHER_TEXT =
  /\.(md|rst|csv|tsv|log|py[wx]?|cpp|cxx|cc|cu|mm?|rs|js|ts|sh|html|xml|ya?ml|toml|ini|cmake|ptx)$|^(makefile|cmakelists\.txt|readme(\.txt)?|licen[cs]e(\.txt)?)$/i;

/** Files that lie beside kernels and that no OpenCL compiler should be given whole. */
export const isOtherText = (path: string): boolean => OTHER_TEXT.test(baseName(path));

/** The nearest folders that tell `path` from the others of its name. Empty if there are none. */
export function distinguishingFolder(path: string, all: readonly string[]): string {
  let rivals = all.filter((other) => other !== path && baseName(other) === baseName(path));
  const names: string[] = [];
  for (let own = directoryOf(path); rivals.length && baseName(own); own = directoryOf(own)) {
    names.unshift(baseName(own));
    rivals = rivals.map(directoryOf).filter((rival) => baseName(rival) === names[0]);
  }
  return names.join('/');
}

const NAME_RULES: readonly [RegExp, string][] = [
  [/^$/, 'Type a name.'],
  [/[\\/]/, 'A name cannot hold a slash.'],
  [/[<>:"|?*]/, 'A name cannot hold any of < > : " | ? *.'],
  [/^\./, 'A name that starts with a dot would be hidden.'],
];

export const nameError = (name: string): string | undefined =>
  NAME_RULES.find(([pattern]) => pattern.test(name))?.[1];
