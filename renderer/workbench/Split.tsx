import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { useLayout } from './layout';

interface Pane {
  readonly id: string;
  /** For a pane that keeps its content while its `id`, and so its size, changes. */
  readonly name?: string;
  readonly content: ReactNode;
  /** Pixels, which it keeps as the window grows, or a percentage such as `40%`. Absent for the pane that takes the rest. */
  readonly size?: number | string;
  /** In pixels. */
  readonly min: number;
}

interface Props {
  readonly id: string;
  /** When it changes, the panes take the sizes that are stored under `id`, and keep their content. */
  readonly edition?: string;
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

type Shares = Record<string, number>;

const renamed = (shares: Shares | undefined, rename: (id: string) => string) =>
  shares && Object.fromEntries(Object.entries(shares).map(([id, share]) => [rename(id), share]));

/** Panes that the user can resize, and that keep their sizes from one start to the next. */
export function Split({ id, edition, orientation, panes }: Props) {
  const shown = panes.filter((pane) => !!pane);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `clwb.v${LAYOUT_VERSION}.${id}`,
    panelIds: shown.map((pane) => pane.id),
    storage,
    onlySaveAfterUserInteractions: true,
  });
  // A group remembers sizes by its panes' ids, and prefers those to the stored ones.
  const ofEdition = (paneId: string) => (edition ? `${paneId}.${edition}` : paneId);
  const plain = (shares?: Shares) => renamed(shares, (paneId) => paneId.split('.')[0]!)!;
  return (
    <Group
      orientation={orientation}
      defaultLayout={renamed(defaultLayout, ofEdition)}
      onLayoutChanged={(shares, meta) =>
        onLayoutChanged(plain(shares), { ...meta, requestedLayout: plain(meta.requestedLayout) })
      }
    >
      {shown.map(({ id, name = id, size, min, content }, index) => (
        <Fragment key={name}>
          {index > 0 && <Separator className="sash" aria-label={`Resize ${name}`} />}
          <Panel
            id={ofEdition(id)}
            className="pane"
            defaultSize={size}
            minSize={min}
            groupResizeBehavior={typeof size === 'number' ? 'preserve-pixel-size' : undefined}
          >
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
