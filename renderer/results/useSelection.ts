import { useEffect, useEffectEvent } from 'react';
import type { ShownBuffer } from './shown';
import { useResults } from './store';

/** The selected element, if the buffer has it. `reveal` is called each time one is selected. */
export function useSelection({ buffer }: ShownBuffer, reveal: (index: number) => void) {
  const selection = useResults((state) => state.selection);
  const index = selection && selection.row < buffer.length ? selection.row : undefined;
  const onSelected = useEffectEvent(() => index !== undefined && reveal(index));
  useEffect(() => void onSelected(), [selection]);
  return index;
}
