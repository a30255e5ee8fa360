import type { ReactNode } from 'react';
import type { Dock } from '../feature';
import { frontOf, isHidden, splitName, useLayout, usePageCovers } from './layout';
import { PanelGroup } from './PanelGroup';
import { Split } from './Split';

/** The panel in front of a dock that is in view. */
const useFront = (dock: Dock) =>
  useLayout((layout) => (isHidden(dock, layout) ? undefined : frontOf(dock, layout)));

/** The editor and the three docks. The side dock has the window's whole height. */
export function WorkArea({ editor }: { editor: ReactNode }) {
  const [side, left, right] = [useFront('side'), useFront('left'), useFront('right')];
  const measuring = useLayout(({ current }) => current === 'measure');
  const edition = useLayout(({ current, resets }) => `${current}${resets}`);
  const maximized = useLayout((layout) => layout.maximized);
  const covered = usePageCovers() || (maximized && { side, left, right }[maximized]);

  const below = (
    <Split
      id={splitName('bottom')}
      edition={edition}
      panes={[
        left && { id: 'left-panels', min: 160, content: <PanelGroup dock="left" front={left} /> },
        right && {
          id: 'right-panels',
          size: left && '50%',
          min: 160,
          content: <PanelGroup dock="right" front={right} />,
        },
      ]}
    />
  );
  const source = (
    <Split
      id={splitName('work')}
      edition={edition}
      orientation="vertical"
      panes={[
        { id: 'editors', min: 120, content: editor },
        (left || right) && {
          id: 'panels',
          size: measuring ? '40%' : '48%',
          min: 32,
          content: below,
        },
      ]}
    />
  );
  return (
    <div className={`work-area ${covered ? 'covered' : ''}`}>
      <Split
        id={splitName('top')}
        edition={edition}
        panes={[
          { id: 'editor', min: 320, content: source },
          side && {
            // A form and a report each keep a width of their own.
            ...(side.narrow ? { id: 'inspector', size: 360 } : { id: 'beside', size: '54%' }),
            name: 'side',
            min: 280,
            content: <PanelGroup dock="side" front={side} />,
          },
        ]}
      />
    </div>
  );
}
