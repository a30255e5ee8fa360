import { existsSync, readdirSync, type Dirent } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { listOf } from '../../../shared/text/quote';
import { parseOptions } from '../../source/options';
import { addOption, type Advice, type ProblemContext, type Rule } from './rule';

/** The search runs after each pause in typing, and the job may lie in a home folder. */
const MAX_FOLDERS = 200;

const MAX_OFFERED = 4;

const C_LIBRARY = /^(?:std(?:io|lib|int|def|bool|arg)|math|string|float|limits|assert)\.h$/;
const HOST_API = /^(?:(?:Open)?CL\/\w+|cuda\w*)\.h(?:pp)?$/;
const HOST_ONLY = "Kernels can't use the host's headers. Math and printf are built in.";

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const subfolders = (folder: string): string[] =>
  entriesOf(folder)
    .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
    .map(({ name }) => join(folder, name));

function foldersHolding(name: string, root: string): string[] {
  const folders = subfolders(root);
  for (let i = 0; i < folders.length && folders.length < MAX_FOLDERS; i++)
    folders.push(...subfolders(folders[i]!));
  return folders.slice(0, MAX_FOLDERS).filter((folder) => existsSync(join(folder, name)));
}

/** The name as the disk spells it, for a source from a system that ignores letter case. */
function inOtherCase(name: string, folder: string): string | undefined {
  const spelt: string[] = [];
  for (const part of name.split(/[\\/]+/)) {
    const here = join(folder, ...spelt);
    const same = (entry: string) => entry.toLowerCase() === part.toLowerCase();
    const entry = existsSync(join(here, part))
      ? part
      : entriesOf(here).find((e) => same(e.name))?.name;
    if (!entry) return undefined;
    spelt.push(entry);
  }
  return spelt.join('/') === name ? undefined : spelt.join('/');
}

function missingHeader(name: string, found: ProblemContext): Advice {
  const { spec, problem } = found;
  if (HOST_API.test(name)) return { hints: [HOST_ONLY] };
  const { includeFolders, quoteFolders } = parseOptions(spec.options);
  const searched = [dirname(problem.file ?? ''), ...quoteFolders, ...includeFolders, '.'];
  const spelt = searched
    .map((folder) => inOtherCase(name, resolve(spec.folder, folder)))
    .find(Boolean);
  if (spelt) return { hints: [`There is a "${spelt}", and letter case counts on this system.`] };

  const paths = foldersHolding(name, spec.folder)
    .slice(0, MAX_OFFERED)
    .map((folder) => relative(spec.folder, folder).replaceAll('\\', '/'));
  if (!paths.length) {
    const sought =
      'Headers are sought in each -I folder and beside the job, and a "name" also beside the file that includes it.';
    return { hints: [C_LIBRARY.test(name) ? HOST_ONLY : sought] };
  }
  const where = listOf(
    paths.map((path) => `"${path}"`),
    'and',
  );
  const hint =
    paths.length > 1
      ? `There is one in each of ${where}. They may differ, so choose the folder that is meant.`
      : `There is one in ${where}, which is not an include folder.`;
  const fixes = paths.map((path) =>
    addOption(`-I ${/[\s']/.test(path) ? `"${path}"` : path}`, found),
  );
  return { hints: [hint], fixes };
}

/** We found the header, and the compiler did not find our copy of it. */
const unreachableCopy = (): Advice => ({
  message: "This driver's compiler can't read headers, as when pocld runs it on another machine.",
  hints: ['List the header first in the job\'s "sources", and remove the #include.'],
});

export const HEADER_RULES: Rule[] = [
  { pattern: /^'clwb-[\da-f]+-\d+\.h' file not found/, advise: unreachableCopy },
  { pattern: /^'(.+)' file not found/, advise: missingHeader },
  {
    pattern: /^#include nested too deeply/,
    advise: () => ({
      hints: ['Look for headers that include each other, and give each a #pragma once.'],
    }),
  },
];
