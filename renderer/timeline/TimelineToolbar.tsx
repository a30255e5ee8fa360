import {
  Ellipsis,
  FileChartColumn,
  Info,
  Lightbulb,
  List,
  Maximize2,
  Play,
  Sigma,
  ZoomIn,
  ZoomOut,
  type LucideIcon,
} from 'lucide-react';
import { plural } from '../../shared/format';
import { baseName } from '../../shared/paths';
import { Button, IconButton } from '../ui/Button';
import { MenuButton } from '../ui/Menu';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { runCommand } from '../workbench/commands';
import { COMMANDS } from './commands';
import { Legend } from './Legend';
import { SearchBox } from './SearchBox';
import { useTimeline, type ShownTrace, type TimelineState } from './store';
import { fit, zoomBy } from './view';

const ZOOM_STEP = 2;
const { setState } = useTimeline;

function SourceName({ shown: { source, subject, device, live, trace } }: { shown: ShownTrace }) {
  const time = source.kind === 'run' && source.at.toLocaleTimeString('en-GB');
  const title = [
    time ? `The run of ${source.path} at ${time}` : source.path,
    !time && subject,
    device,
    plural(trace.command.length, 'command'),
  ];
  const Icon = time ? Play : FileChartColumn;
  return (
    <span
      className="timeline-source"
      role="note"
      aria-label="Source"
      title={title.filter(Boolean).join('\n')}
    >
      {live ? <Spinner /> : <Icon size={12} aria-hidden />}
      <span className="ellipsis">
        {time ? subject : baseName(source.path)}{' '}
        <span className="muted">{[time, device].filter(Boolean).join(' · ')}</span>
      </span>
    </span>
  );
}

/** In a wide panel the details and the findings are always there, so only the table has a choice. */
function PaneSwitch({ wide, findings }: { wide: boolean; findings: number }) {
  const grouped = useTimeline((state) => state.grouped);
  const side = useTimeline((state) => (wide ? undefined : state.side));
  const choice = (icon: LucideIcon, label: string, on: boolean, change: Partial<TimelineState>) => (
    <IconButton {...{ icon, label }} aria-pressed={on} onClick={() => setState(change)} />
  );
  return (
    <div className="timeline-buttons" role="group" aria-label="Below the tracks">
      {choice(List, 'Each command', !side && !grouped, { side: undefined, grouped: false })}
      {choice(Sigma, 'Totals by name', !side && grouped, { side: undefined, grouped: true })}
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

const menuItems = () => [
  COMMANDS.map(({ id, title, enabled }) => ({
    title,
    disabled: enabled?.() === false,
    run: () => runCommand(id),
  })),
];

interface Props {
  readonly shown: ShownTrace;
  readonly wide: boolean;
  readonly findings: number;
}

export function TimelineToolbar({ shown, wide, findings }: Props) {
  return (
    <Toolbar label="Timeline view">
      <SourceName shown={shown} />
      {wide && <Legend trace={shown.trace} />}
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
