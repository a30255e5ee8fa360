import { flushSync } from 'react-dom';
import type { JobPath } from '../../shared/problem';

/** The props that let `focusAt` find the control of a value. */
export const marked = (path: JobPath) => ({ 'data-path': path.join('/') });

/** Goes to the control of `path`, or else to the first one inside it. It may be brand new. */
export function focusAt(path: JobPath): void {
  flushSync(() => {});
  const key = CSS.escape(path.join('/'));
  const control = document.querySelector<HTMLElement>(
    `[data-path="${key}"], [data-path^="${key}/"]`,
  );
  control?.closest('details')?.setAttribute('open', '');
  control?.focus();
  if (control instanceof HTMLInputElement && control.type === 'text') control.select();
}
