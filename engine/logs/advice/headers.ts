import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { addOption, type Advice, type ProblemContext, type Rule } from './rule';

/** The search runs after each pause in typing, and the job may lie in a home folder. */
const MAX_FOLDERS = 200;

const C_LIBRARY = /^(?:std\w+|math|string|float|limits|assert|CL\/\w+|cuda\w*)\.h$/;

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
      .map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

function folderHolding(name: string, root: string): string | undefined {
  const folders = subfolders(root);
  for (let i = 0; i < Math.min(folders.length, MAX_FOLDERS); i++) {
    if (existsSync(join(folders[i]!, name))) return folders[i];
    if (folders.length < MAX_FOLDERS) folders.push(...subfolders(folders[i]!));
  }
  return undefined;
}

function missingHeader(name: string, found: ProblemContext): Advice {
  if (C_LIBRARY.test(name)) {
    return { hints: ["Kernels can't use the host's headers. Math and printf are built in."] };
  }
  const folder = folderHolding(name, found.spec.folder);
  if (!folder) {
    return {
      hints: ['Headers are sought beside the source, beside the job and in each -I folder.'],
    };
  }
  const path = relative(found.spec.folder, folder).replaceAll('\\', '/');
  return {
    hints: [`There is one in "${path}", which is not an include folder.`],
    fixes: [addOption(`-I ${/[\s']/.test(path) ? `"${path}"` : path}`, found)],
  };
}

/** We found the header, and the compiler did not find our copy of it. */
const unreachableCopy = (): Advice => ({
  message: "This driver's compiler can't read headers, as when pocld runs it on another machine.",
  hints: ['List the header first in the job\'s "sources", and remove the #include.'],
});

export const HEADER_RULES: Rule[] = [
  { pattern: /^'clwb-[\da-f]+-\d+\.h' file not found/, advise: unreachableCopy },
  { pattern: /^'(.+)' file not found/, advise: missingHeader },
];
