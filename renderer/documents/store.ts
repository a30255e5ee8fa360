import { create } from 'zustand';
import type { OpenedFile } from '../../shared/ipc/files';
import { fail, type Place } from '../../shared/problem';
import { call } from '../ipc';

export interface TextDocument {
  /** Absolute. */
  readonly path: string;
  readonly text: string;
  /** The text that closing would not lose. */
  readonly savedText: string;
  readonly onDisk: boolean;
  /** The file's text, where it has changed while the document has changes too. */
  readonly conflict?: string;
  /** The file has gone since it was read. */
  readonly deleted?: boolean;
  /** The file is not UTF-8. */
  readonly lossy?: boolean;
}

interface DocumentsState {
  /** By path. A document need not have a tab. */
  readonly documents: Readonly<Record<string, TextDocument>>;
  readonly tabs: readonly string[];
  readonly active?: string;
  /** The ids of the open tabs that are not files. */
  readonly pages: readonly string[];
  /** The one of those that covers the active file. */
  readonly page?: string;
  /** The files to open at start are open. */
  readonly started?: boolean;
  /** Where the editor was last asked to put the cursor. */
  readonly revealed?: Place;
}

export const useDocuments = create<DocumentsState>(() => ({ documents: {}, tabs: [], pages: [] }));
const { getState, setState } = useDocuments;

export const isDirty = (document: TextDocument): boolean => document.text !== document.savedText;
export const getDocument = (path: string): TextDocument | undefined => getState().documents[path];
export const allDocuments = (): TextDocument[] => Object.values(getState().documents);

export const hasTab = (path: string): boolean => getState().tabs.includes(path);

export const useDocumentText = (path: string | undefined): string | undefined =>
  useDocuments(({ documents }) => (path ? documents[path]?.text : undefined));

export function putDocument(document: TextDocument): void {
  setState(({ documents }) => ({ documents: { ...documents, [document.path]: document } }));
}

export function updateDocument(path: string, change: Partial<TextDocument>): void {
  const document = getDocument(path);
  const keys = Object.keys(change) as (keyof TextDocument)[];
  if (document && keys.some((key) => document[key] !== change[key]))
    putDocument({ ...document, ...change });
}

/** Keeps the text of a document that is open already, unless that only stood in for the file. */
export function addDocument({ path, text, lossy }: OpenedFile, onDisk = true): void {
  const open = getDocument(path);
  const replaceable = !open || (onDisk && !open.onDisk && !isDirty(open));
  if (replaceable) putDocument({ path, text, savedText: text, onDisk, lossy });
}

/** The editor applies it as the smallest edit, which can be undone and keeps the cursor. */
export function editDocument(path: string, text: string): void {
  if (getDocument(path)?.text !== text) updateDocument(path, { text });
}

export function addTab(path: string): void {
  setState(({ tabs }) => (tabs.includes(path) ? {} : { tabs: [...tabs, path] }));
}

export function showDocument(path: string): void {
  addTab(path);
  setState({ active: path, page: undefined });
}

/** Reads a file unless it is open. Gives `undefined` if there is no such file. */
export async function loadDocument(path: string): Promise<TextDocument | undefined> {
  const file = getDocument(path) ? null : await call('files.read', { path });
  if (file) addDocument(file);
  return getDocument(path);
}

/** Gives a file a tab, in front unless `show` is false. */
export async function openDocument(path: string, { show = true } = {}): Promise<void> {
  if (!(await loadDocument(path))) fail('input', `There is no file ${path}.`);
  if (show) showDocument(path);
  else addTab(path);
}

/** Shows `place.file`, which is absolute, with the cursor at the place. */
export async function reveal(place: Place): Promise<void> {
  if (!place.file) return;
  await openDocument(place.file);
  setState({ revealed: { ...place } });
}

function withoutTab({ tabs, active, pages, page }: DocumentsState, path: string) {
  const rest = tabs.filter((tab) => tab !== path);
  return {
    tabs: rest,
    page: page ?? (rest.length ? undefined : pages.at(-1)),
    active: active === path ? (rest[tabs.indexOf(path)] ?? rest.at(-1)) : active,
  };
}

/** The document stays open. */
export const removeTab = (path: string): void => setState((state) => withoutTab(state, path));

/** Forgets documents, whether or not they are saved. */
export function removeDocument(...paths: string[]): void {
  setState((state) => ({
    ...paths.reduce((now, path) => ({ ...now, ...withoutTab(now, path) }), state),
    documents: Object.fromEntries(
      Object.entries(state.documents).filter(([path]) => !paths.includes(path)),
    ),
  }));
}
