import { FileChartColumn, Play } from 'lucide-react';
import { plural } from '../../shared/format';
import { baseName } from '../../shared/paths';
import { Spinner } from '../ui/Spinner';
import type { ShownTrace } from './store';

/** `letter` tells two traces apart. */
export function SourceName({ shown, letter }: { shown: ShownTrace; letter?: 'A' | 'B' }) {
  const { source, subject, device, live, trace } = shown;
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
      aria-label={letter === 'B' ? 'Second trace' : 'Source'}
      title={title.filter(Boolean).join('\n')}
    >
      {letter && <strong>{letter}</strong>}
      {live ? <Spinner /> : <Icon size={12} aria-hidden />}
      <span className="ellipsis">
        {time ? subject : baseName(source.path)}{' '}
        <span className="muted">{[time, device].filter(Boolean).join(' · ')}</span>
      </span>
    </span>
  );
}
