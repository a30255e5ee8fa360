import { useState } from 'react';
import { useDocuments } from '../documents/store';
import { usePageCovers } from '../workbench/layout';
import { Split } from '../workbench/Split';
import { EditorHalf } from './EditorHalf';
import { DRAGGED_TAB } from './EditorTabs';
import { TabTargets } from './TabTargets';
import './EditorGroup.css';

export function EditorGroup() {
  const halves = useDocuments((state) => state.halves);
  const down = useDocuments((state) => state.direction === 'down');
  const covers = usePageCovers();
  const [dragged, setDragged] = useState('');
  const panes = halves.map((half) => ({
    id: `half-${half.id}`,
    min: down ? 56 : 140,
    content: (
      <EditorHalf half={half}>{dragged && <TabTargets tab={dragged} half={half.id} />}</EditorHalf>
    ),
  }));
  return (
    <div
      className={`tab-group ${covers ? 'maximized' : ''} ${dragged && 'dragging-tab'}`}
      onDragStart={({ dataTransfer }) => setDragged(dataTransfer.getData(DRAGGED_TAB))}
      onDragEnd={() => setDragged('')}
      // A tab that has moved to the other half is no longer there to end its drag.
      onDrop={() => setDragged('')}
    >
      <Split id="halves" orientation={down ? 'vertical' : 'horizontal'} panes={panes} />
    </div>
  );
}
