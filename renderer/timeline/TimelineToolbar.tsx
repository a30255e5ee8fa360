import {
  Ellipsis,
  Hourglass,
  Info,
  Lightbulb,
  List,
  Maximize2,
  Sigma,
  ZoomIn,
  ZoomOut,
  type LucideIcon,
} from 'lucide-react';
import { plural } from '../../shared/format';
import { Button, IconButton } from '../ui/Button';
import { MenuButton } from '../ui/Menu';
import { Toolbar } from '../ui/Toolbar';
import { runCommand } from '../workbench/commands';
import { FILE_COMMANDS, PAIR_COMMANDS } from './commands';
import { SearchBox } from './SearchBox';
import { SourceName } from './SourceName';
import { secondOf, useTimeline, type ShownTrace, type TimelineState } from './store';
import { fit, zoomBy } from './view';

const ZOOM_STEP = 2;
const { setState } = useTimeline;

/** In a wide panel the details and the findings are always there, so only the table has a choice. */
function PaneSwitch({ wide, findings }: { wide: boolean; findings: number }) {
  const listed = useTimeline((state) => state.listing);
  const side = useTimeline((state) => (wide ? undefined : state.side));
  const choice = (icon: LucideIcon, label: string, on: boolean, change: Partial<TimelineState>) => (
    <IconButton {...{ icon, label }} aria-pressed={on} onClick={() => setState(change)} />
  );
  const table = (icon: LucideIcon, label: string, listing: TimelineState['listing']) =>
    choice(icon, label, !side && listing === listed, { side: undefined, listing });
  return (
    <div className="timeline-buttons" role="group" aria-label="Below the tracks">
      {table(List, 'Each command', 'commands')}
      {table(Sigma, 'Totals by name', 'totals')}
      {table(Hourglass, 'Gaps', 'gaps')}
      {!wide && choice(Info, 'Details', side === 'details', { side: 'details' })}
      {!wide && (
        <Button
          variant="quiet"
          className={findings ? 'found' : 'icon-only'}
          icon={Lightbulb}
          aria-label={`Findings: ${findings}`}
          title={plural(findings, 'finding')}
          aria-pressed={side === 'findings'}
          onClick={() => setState({ side: 'findings' })}
        >
          {findings || ''}
        </Button>
      )}
    </div>
  );
}

const menuItems = () =>
  [FILE_COMMANDS, PAIR_COMMANDS].map((commands) =>
    commands.map(({ id, title, enabled }) => ({
      title,
      disabled: enabled?.() === false,
      run: () => runCommand(id),
    })),
  );

interface Props {
  readonly shown: ShownTrace;
  readonly wide: boolean;
  readonly findings: number;
}

export function TimelineToolbar({ shown, wide, findings }: Props) {
  const paired = useTimeline((state) => !!secondOf(state));
  return (
    <Toolbar label="Timeline view">
      <SourceName shown={shown} letter={paired ? 'A' : undefined} />
      <SearchBox />
      <PaneSwitch {...{ wide, findings }} />
      <div className="timeline-buttons">
        <IconButton
          className="zoom"
          icon={ZoomOut}
          label="Zoom out"
          title="Zoom out (S)"
          onClick={() => zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton
          className="zoom"
          icon={ZoomIn}
          label="Zoom in"
          title="Zoom in (W)"
          onClick={() => zoomBy(ZOOM_STEP)}
        />
        <IconButton
          icon={Maximize2}
          label="Fit"
          title="Fit the commands; again for the build too (0)"
          onClick={fit}
        />
        <MenuButton icon={Ellipsis} label="Open and export traces" groups={menuItems} />
      </div>
    </Toolbar>
  );
}
