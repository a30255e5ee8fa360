import { useLayoutEffect, useRef, type FocusEvent, type KeyboardEvent } from 'react';
import { modelOf } from '../editor/models';
import { activeJob } from '../job/active';
import { useJob } from '../job/store';
import { commitField } from '../ui/Field';
import { historyKey } from '../ui/historyKey';

/** The panel and the editor share one history, that of the job's text. */
export function stepHistory(direction: 'undo' | 'redo'): void {
  void modelOf(useJob.getState().jobPath)?.[direction]();
}

function onKeyDownCapture(event: KeyboardEvent): void {
  const direction = historyKey(event);
  if (!direction) return;
  event.preventDefault();
  event.stopPropagation();
  if (!(event.target as Element).matches('[data-typed]')) return stepHistory(direction);
  if (direction === 'redo') return;
  // What is being typed becomes a step of its own, so that Redo brings it back.
  const before = activeJob()?.text;
  commitField();
  if (activeJob()?.text !== before) stepHistory('undo');
}

/** The panel's props for Undo and Redo. It keeps the keyboard when an edit removes a control. */
export function useUndoKeys() {
  const ref = useRef<HTMLDivElement>(null);
  const focused = useRef<Element | null>(null);
  const takeFocus = () => ref.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (focused.current?.isConnected !== false) return;
    focused.current = null;
    if (document.activeElement === document.body) takeFocus();
  });
  return {
    ref,
    onKeyDownCapture,
    onDropCapture: takeFocus,
    onFocus: ({ target }: FocusEvent) => void (focused.current = target),
    onBlur({ relatedTarget }: FocusEvent) {
      focused.current = ref.current?.contains(relatedTarget) ? relatedTarget : null;
    },
  };
}
