import { type DragEvent, useState } from 'react';
import type { DataDescription } from '../../shared/data/model';
import { fail } from '../../shared/problem';
import { call } from '../ipc';
import { carriesFiles, droppedPaths } from '../workbench/drop';
import { attempt } from '../workbench/notices';
import { takeFile } from './bufferActions';

/** The props of an element that takes a dropped data file. */
export function useFileDrop(load?: (file: DataDescription) => void) {
  const [state, setState] = useState<'over' | 'reading'>();
  if (!load) return {};
  async function receive(event: DragEvent) {
    const paths = await droppedPaths(event);
    if (paths.length !== 1) fail('input', 'Drop one file at a time on a buffer.');
    takeFile(await call('data.describe', { path: paths[0]! }), load!);
  }
  return {
    'data-drop': state,
    onDragOver(event: DragEvent) {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setState('over');
    },
    onDragLeave: () => setState(undefined),
    onDrop(event: DragEvent) {
      if (!carriesFiles(event)) return;
      setState('reading');
      void attempt(() => receive(event)).then(() => setState(undefined));
    },
  };
}
