import fuzzysort from 'fuzzysort';
import { baseName, directoryOf, relativePath, isWithin } from '../../shared/paths';
import { openPaths } from '../workspace/open';
import { useRecent } from '../documents/recent';
import { reveal, showDocument, useDocuments } from '../documents/store';
import { isUntitled } from '../documents/untitled';
import { useFolder } from '../files/store';
import { allCommands, runCommand, shortcutOf } from '../workbench/commands';

export interface Choice {
  readonly id: string;
  readonly label: string;
  readonly detail?: string;
  readonly shortcut?: string;
  /** Set for a file. */
  readonly path?: string;
  /** What a query is matched against. It ends with `label`. */
  readonly text: string;
  readonly run: () => unknown;
}

export interface Match extends Choice {
  /** Which characters of `label` the query found. */
  readonly marked: readonly number[];
}

const MAX_SHOWN = 100;

/** Latest first. */
let used: string[] = [];

export function commandChoices(): Choice[] {
  const rank = ({ id }: Choice) => (used.includes(id) ? used.indexOf(id) : used.length);
  return allCommands()
    .filter(({ enabled }) => enabled?.() !== false)
    .map(({ id, title, submenu }) => {
      const label = submenu ? `${submenu}: ${title}` : title;
      function run() {
        used = [...new Set([id, ...used])];
        runCommand(id);
      }
      return { id, label, text: label, shortcut: shortcutOf(id), run };
    })
    .sort((a, b) => rank(a) - rank(b) || a.label.localeCompare(b.label));
}

/** Open tabs, their jobs' other files, recent files, then the files of the folder. */
export function fileChoices(inFolder: readonly string[]): Choice[] {
  const { tabs, documents } = useDocuments.getState();
  const { root } = useFolder.getState();
  const withoutTabs = Object.keys(documents).filter((path) => documents[path]!.text);
  const recent = useRecent.getState().entries.flatMap(({ path, folder }) => (folder ? [] : path));
  return [...new Set([...tabs, ...withoutTabs, ...recent, ...inFolder])].map((path) => {
    const label = baseName(path);
    const inside = root && isWithin(root, path);
    const detail = inside ? relativePath(root, directoryOf(path)) : directoryOf(path);
    const run = () => (documents[path] ? showDocument(path) : openPaths([path], { asText: true }));
    const text = inside && detail ? `${detail}/${label}` : label;
    return { id: path, path, label, detail: isUntitled(path) ? '' : detail, text, run };
  });
}

/** For `12` or `12:5`. */
export function lineChoices(query: string): Match[] {
  const file = useDocuments.getState().active;
  const [, line, column] = (/^(\d+)(?::(\d*))?$/.exec(query) ?? []).map(Number);
  if (!file || !line) return [];
  const label = `Go to line ${line}${column ? `, column ${column}` : ''}`;
  const run = () => reveal({ file, line, column: column || undefined });
  return [{ id: 'line', label, text: label, marked: [], run }];
}

export function search(choices: readonly Choice[], query: string): Match[] {
  if (!query) return choices.slice(0, 5 * MAX_SHOWN).map((choice) => ({ ...choice, marked: [] }));
  const found = fuzzysort.go(query, choices, { key: 'text', limit: MAX_SHOWN, threshold: 0 });
  return found.map(({ obj, indexes }) => ({
    ...obj,
    marked: indexes.map((index) => index - (obj.text.length - obj.label.length)),
  }));
}
