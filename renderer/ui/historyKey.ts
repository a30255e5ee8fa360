import type { KeyboardEvent } from 'react';

export function historyKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent) {
  // On a layout without Latin letters, shortcuts go by the key's position.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code?.replace(/^Key/, '');
  if (!(ctrlKey || metaKey) || altKey || (letter !== 'Y' && letter !== 'Z')) return undefined;
  return letter === 'Y' || shiftKey ? 'redo' : 'undo';
}
