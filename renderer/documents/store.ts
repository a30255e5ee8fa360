import { create } from 'zustand';
import type { OpenedFile } from '../../shared/ipc/files';
import { fail, type Place } from '../../shared/problem';
import { call } from '../ipc';
import {
  joined,
  showingFile,
  without,
  withTab,
  type Half,
  type HalfId,
  type Halves,
} from './halves';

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

interface DocumentsState extends Halves {
  /** By path. A document need not have a tab. */
  readonly documents: Readonly<Record<string, TextDocument>>;
  /** Where the second half is. */
  readonly direction: 'right' | 'down';
  /** The files to open at start are open. */
  readonly started?: boolean;
  /** Of data files, by path: a text that changes when the file does. */
  readonly stamps?: Readonly<Record<string, string>>;
  /** Where the editor was last asked to put the cursor. */
  readonly revealed?: Place & { readonly select?: boolean };
}

export const useDocuments = create<DocumentsState>(() => ({
  documents: {},
  direction: 'right',
  ...joined([], 'a'),
}));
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

/** The one way to change tabs. */
export function setHalves(
  halves: readonly Half[],
  { focused = getState().focused, ...rest }: Partial<DocumentsState> = {},
): void {
  setState({ ...rest, ...joined(halves, focused, getState()) });
}

/** An empty one, if the editor has no such half. */
export const getHalf = (id = getState().focused): Half =>
  getState().halves.find((half) => half.id === id) ?? { id, tabs: [], pages: [] };

/** The halves with one that has changed or is new. */
export function withHalf(half: Half, halves = getState().halves): readonly Half[] {
  const isNew = !halves.some(({ id }) => id === half.id);
  return isNew ? [...halves, half] : halves.map((other) => (other.id === half.id ? half : other));
}

export function focusHalf(focused: HalfId): void {
  if (focused !== getState().focused) setHalves(getState().halves, { focused });
}

/** Where a file is in view or has a tab already. A new one keeps clear of a page beside the source. */
function halfFor(path: string): Half {
  const all = [getHalf(), ...getState().halves];
  const source = getHalf(getState().activeHalf);
  return (
    all.find(({ active, page }) => active === path && !page) ??
    all.find(({ tabs }) => tabs.includes(path)) ??
    (source.page ? getHalf() : source)
  );
}

export function addTab(path: string): void {
  if (!hasTab(path)) setHalves(withHalf(withTab(halfFor(path), path)));
}

export function showDocument(path: string, half = halfFor(path)): void {
  setHalves(withHalf(showingFile(half, path)), { focused: half.id });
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

/** Shows `place.file`, which is absolute, with the cursor at the place, which `select` selects. */
export async function reveal(place: Place, { select = false } = {}): Promise<void> {
  if (!place.file) return;
  await openDocument(place.file);
  setState({ revealed: { ...place, select } });
}

/** Takes a file's or a page's tab out of one half, or of both. A document stays open. */
export function removeTab(tab: string, from?: HalfId): void {
  setHalves(
    getState().halves.map((half) => (from && half.id !== from ? half : without(half, tab))),
  );
}

/** Forgets documents, whether or not they are saved. */
export function removeDocument(...paths: string[]): void {
  const { halves, documents } = getState();
  const kept = Object.entries(documents).filter(([path]) => !paths.includes(path));
  setHalves(
    halves.map((half) => paths.reduce(without, half)),
    { documents: Object.fromEntries(kept) },
  );
}
