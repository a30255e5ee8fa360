import { directoryOf, resolvePath } from '../../shared/paths';
import { getDocument, putDocument, showDocument } from './store';

let scratch = '';

export const setScratchFolder = (path: string): void => void (scratch = path);

/** A new file has a path like any other, so that it can be built and run before it is saved. */
export const isUntitled = (path: string): boolean => directoryOf(path) === scratch;

export function newDocument(): void {
  const pathOf = (number: number) => resolvePath(scratch, `untitled-${number}.cl`);
  let number = 1;
  while (getDocument(pathOf(number)) ?? getDocument(pathOf(number).replace(/cl$/, 'clwb.json')))
    number++;
  putDocument({ path: pathOf(number), text: '', savedText: '', onDisk: false });
  showDocument(pathOf(number));
}
