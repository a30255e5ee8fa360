import { useEffect, useState } from 'react';
import type { Entry } from '../../shared/history/model';
import type { VersionsReport } from '../../shared/history/versions';
import type { JobRequest } from '../../shared/task';
import { useDevices } from '../devices/store';
import { useEditedSince } from '../job/edited';
import { createTask } from '../tasks/create';
import { useTurn } from '../tasks/turns';
import { Button } from '../ui/Button';
import { FigureTable } from '../ui/FigureTable';
import { Spinner } from '../ui/Spinner';
import { attempt } from '../workbench/notices';
import { Diffs } from './Changes';

const [useAssemblies, compareAssemblies] = createTask('history.compare');
const [useProfiles, compareProfiles] = createTask('history.profile', { ownProblems: true });

interface Props {
  /** With none, the present text. */
  readonly before?: Entry;
  readonly after: Entry;
}

const Busy = ({ doing }: { doing: string }) => (
  <p className="muted" role="progressbar">
    <Spinner /> {doing} both versions
  </p>
);

/** How the assembly of two versions differs on the chosen device. */
export function AssemblyChanges({ before, after }: Props) {
  const device = useDevices((devices) => devices.pickedKey);
  const [from, to] = [before?.id, after.id];
  const compare = () => void compareAssemblies({ of: 'assembly', before: from, after: to });
  useEffect(compare, [from, to, device]);
  const { report, underWay, texts } = useAssemblies();
  if (underWay || !report) return <Busy doing="Building" />;
  return <Differences {...{ report, texts, from, to, compare }} />;
}

/** The same for their profiles. That runs the kernels, so it waits to be asked. */
export function ProfileChanges({ before, after }: Props) {
  const device = useDevices((devices) => devices.pickedKey);
  const [from, to] = [before?.id, after.id];
  const key = `${from} ${to} ${device}`;
  const [found, setFound] = useState<{ key: string; report?: VersionsReport }>();
  const { underWay, texts } = useProfiles();
  const busy = useTurn((turn) => turn.running);
  const compare = () =>
    void attempt(async () =>
      setFound({ key, report: await compareProfiles({ of: 'profile', before: from, after: to }) }),
    );
  if (underWay) return <Busy doing="Profiling" />;
  const report = found?.key === key ? found.report : undefined;
  if (report && !report.stopped) return <Differences {...{ report, texts, from, to, compare }} />;
  return (
    <p>
      <Button aria-disabled={busy} onClick={compare}>
        Profile both versions
      </Button>
    </p>
  );
}

interface DifferencesProps {
  readonly report: VersionsReport;
  /** The job's files when it was made. */
  readonly texts: JobRequest['texts'];
  readonly from?: number;
  readonly to: number;
  readonly compare: () => void;
}

function Differences({ report, texts, from, to, compare }: DifferencesProps) {
  const stale = useEditedSince(texts) && !from;
  const { figures, changes, notes, problems } = report;
  return (
    <>
      {stale && (
        <p>
          The text has changed since. <Button onClick={compare}>Compare again</Button>
        </p>
      )}
      {problems[0] && <p className="failed">{problems[0].message}</p>}
      {[...new Set(figures.map(({ group }) => group))].map((group) => (
        <section key={group} className="history-figures" aria-label={group} tabIndex={0}>
          <FigureTable
            label="Changed figures"
            columns={[{ words: group }, from ? `#${from}` : 'Now', `#${to}`]}
          >
            {figures
              .filter((row) => row.group === group)
              .map((row) => (
                <tr key={row.label}>
                  <th scope="row">{row.label}</th>
                  <td>{row.before || '–'}</td>
                  <td>{row.after || '–'}</td>
                </tr>
              ))}
          </FigureTable>
        </section>
      ))}
      <Diffs changes={changes} />
      {notes.length > 0 && (
        <p className="muted">
          On {report.device?.name}. {notes.join(' ')}
        </p>
      )}
    </>
  );
}
