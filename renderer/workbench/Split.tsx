import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { useLayout } from './layout';

interface Pane {
  readonly id: string;
  readonly content: ReactNode;
  /** Pixels, or a percentage such as `40%`. Absent for the pane that takes the rest. */
  readonly size?: number | string;
  /** In pixels. */
  readonly min: number;
}

interface Props {
  readonly id: string;
  readonly orientation?: 'horizontal' | 'vertical';
  readonly panes: readonly (Pane | false | undefined)[];
}

const LAYOUT_VERSION = 1;

const storage = {
  // Sizes used to be in localStorage, which Chromium writes too late to survive a crash.
  getItem: (key: string) => useLayout.getState().sizes[key] ?? localStorage.getItem(key),
  setItem: (key: string, value: string) =>
    useLayout.setState(({ sizes }) => ({ sizes: { ...sizes, [key]: value } })),
};

/** Panes that the user can resize, and that keep their sizes from one start to the next. */
export function Split({ id, orientation, panes }: Props) {
  const shown = panes.filter((pane) => !!pane);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `clwb.v${LAYOUT_VERSION}.${id}`,
    panelIds: shown.map((pane) => pane.id),
    storage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} {...{ defaultLayout, onLayoutChanged }}>
      {shown.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && <Separator className="sash" aria-label={`Resize ${pane.id}`} />}
          <Panel id={pane.id} className="pane" defaultSize={pane.size} minSize={pane.min}>
            {pane.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
