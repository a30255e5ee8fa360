import { type DragEvent, useState } from 'react';
import { fail, type JobPath } from '../../shared/problem';
import { carriesFiles, droppedPaths } from '../workbench/drop';
import { attempt } from '../workbench/notices';
import { previewNewFile } from './preview';

/** The props of an element that takes a dropped data file, for the contents at `path`. */
export function useFileDrop(path?: JobPath) {
  const [over, setOver] = useState(false);
  if (!path) return {};
  async function receive(event: DragEvent) {
    const paths = await droppedPaths(event);
    if (paths.length !== 1) fail('input', 'Drop one file at a time on a buffer.');
    previewNewFile(path!, paths[0]!);
  }
  return {
    'data-drop': over || undefined,
    onDragOver(event: DragEvent) {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      if (!carriesFiles(event)) return;
      setOver(false);
      void attempt(() => receive(event));
    },
  };
}
