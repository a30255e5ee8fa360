import { useState } from 'react';
import type { HalfId } from '../documents/halves';
import { useDocuments } from '../documents/store';
import { canSplit, isSplit, splitTab } from '../workspace/tabs';

const TITLES = { right: 'Split right', down: 'Split down', here: 'Move here' };

function Target({ tab, place }: { tab: string; place: keyof typeof TITLES }) {
  const [over, setOver] = useState(false);
  const direction = place === 'here' ? undefined : place;
  return (
    <div
      className={`tab-target ${place} ${over ? 'over' : ''}`}
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={() => splitTab(tab, { direction, move: true })}
    >
      {TITLES[place]}
    </div>
  );
}

/** Where, in one half, a tab of the focused half can be dropped. */
export function TabTargets({ tab, half }: { tab: string; half: HalfId }) {
  const focused = useDocuments((state) => state.focused);
  if (isSplit()) return half !== focused && <Target tab={tab} place="here" />;
  return (
    canSplit(tab) && (
      <>
        <Target tab={tab} place="right" />
        <Target tab={tab} place="down" />
      </>
    )
  );
}
