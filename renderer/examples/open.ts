import { create } from 'zustand';
import type { Example } from '../../shared/ipc/files';
import { directoryOf, isWithin } from '../../shared/paths';
import { offerCapture } from '../capture/store';
import { refreshDocument, revertDocument } from '../documents/disk';
import { allDocuments } from '../documents/store';
import { call } from '../ipc';
import { notify } from '../workbench/notices';
import { ask } from '../workbench/question';
import { openFiles } from '../workspace/open';

export const useExamples = create(() => ({ examples: [] as readonly Example[] }));

export async function openExample(name: string, update = refreshDocument): Promise<void> {
  const { file, command, keptIn } = await call('examples.copy', { name });
  if (keptIn) notify(`Your earlier copy of this example was different. It is kept in ${keptIn}.`);
  const open = allDocuments().filter(({ path }) => isWithin(directoryOf(file), path));
  for (const { path } of open) await update(path);
  if (command) offerCapture(['sh', '-c', command], directoryOf(file));
  else await openFiles([file]);
}

export async function resetExample({ name, title }: Example): Promise<void> {
  const answer = await ask({
    title: `Reset ${title}?`,
    detail: 'Your unsaved changes to its files are replaced by the original.',
    answers: ['Reset'],
  });
  if (answer) await openExample(name, revertDocument);
}
