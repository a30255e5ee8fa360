import { useEffect } from 'react';
import type { Entry } from '../../shared/history/model';
import type { BuiltAspect } from '../../shared/history/versions';
import { useDevices } from '../devices/store';
import { useEditedSince } from '../job/edited';
import { createTask } from '../tasks/create';
import { Button } from '../ui/Button';
import { FigureTable } from '../ui/FigureTable';
import { Spinner } from '../ui/Spinner';
import { Diffs } from './Changes';

const [useVersions, compareVersions] = createTask('history.compare');

interface Props {
  readonly of: BuiltAspect;
  /** With none, the present text. */
  readonly before?: Entry;
  readonly after: Entry;
}

/** How two versions differ once they are built on the chosen device. */
export function BuiltChanges({ of, before, after }: Props) {
  const device = useDevices((devices) => devices.pickedKey);
  const [from, to] = [before?.id, after.id];
  const compare = () => void compareVersions({ of, before: from, after: to });
  useEffect(compare, [of, from, to, device]);
  const { report, underWay, texts } = useVersions();
  const stale = useEditedSince(texts) && !before;
  if (underWay || !report) {
    return (
      <p className="muted" role="progressbar">
        <Spinner /> Building both versions
      </p>
    );
  }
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
