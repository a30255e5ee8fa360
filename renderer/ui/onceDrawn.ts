import { flushSync } from 'react-dom';

/** Calls `action` when React has drawn what the stores hold, and before the next key arrives. */
export const onceDrawn = (action: () => void): void =>
  queueMicrotask(() => {
    flushSync(() => {});
    action();
  });
