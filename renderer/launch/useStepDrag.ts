import { useState, type DragEvent } from 'react';
import type { JobPath } from '../../shared/problem';
import { isInside } from './edits/rearrange';
import { moveTo } from './stepActions';

const STEP_TYPE = 'application/x-clwb-step';

/** A drag's data can't be read until the drop, but the targets need it on the way. */
let dragged: JobPath | undefined;

export const dragProps = (path: JobPath) => ({
  draggable: true,
  onDragStart({ dataTransfer }: DragEvent) {
    dragged = path;
    dataTransfer.effectAllowed = 'move';
    dataTransfer.setData(STEP_TYPE, path.join('/'));
  },
});

/** The props of a row that takes a step: on its upper half to `before`, on its lower to `after`. */
export function useStepDrop(before: JobPath, after?: JobPath) {
  const [side, setSide] = useState<'before' | 'after'>();
  function aim({ currentTarget, clientY, dataTransfer }: DragEvent) {
    const { top, height } = currentTarget.getBoundingClientRect();
    const to = after && clientY > top + height / 2 ? after : before;
    return dataTransfer.types.includes(STEP_TYPE) && dragged && !isInside(to, dragged) && to;
  }
  return {
    'data-insert': side,
    onDragOver(event: DragEvent) {
      const to = aim(event);
      if (to) event.preventDefault();
      setSide(to ? (to === before ? 'before' : 'after') : undefined);
    },
    onDragLeave: () => setSide(undefined),
    onDrop(event: DragEvent) {
      const to = aim(event);
      setSide(undefined);
      if (!to) return;
      event.preventDefault();
      moveTo(dragged!, to);
    },
  };
}
