import { whyAbsent } from '../../shared/peaks/caveats';
import {
  formatPeak,
  PEAK_NAMES,
  PEAKS,
  type PeakName,
  type PeaksProgress,
} from '../../shared/peaks/model';
import { Spinner } from '../ui/Spinner';

const GROUPS = [...new Set(PEAK_NAMES.map((name) => PEAKS[name].group))];

interface Props extends PeaksProgress {
  readonly finished?: boolean;
}

function FigureRow({ name, figures, measuring, finished }: Props & { name: PeakName }) {
  const figure = figures[name];
  const median = figure?.median ? `. Median: ${formatPeak(name, figure.median)}` : '';
  const about = figure ? figure.method + median : finished ? whyAbsent(name) : undefined;
  const blank = measuring === name ? <Spinner /> : finished && '–';
  return (
    <>
      <tr title={about}>
        <th scope="row">{PEAKS[name].title}</th>
        <td className={figure ? '' : 'muted'}>{figure ? formatPeak(name, figure.value) : blank}</td>
      </tr>
      <tr className="peak-method">
        <td colSpan={2} className="ellipsis muted" title={about}>
          {figure?.method ?? about}&nbsp;
        </td>
      </tr>
    </>
  );
}

export function PeakList(props: Props) {
  return (
    <div className="peaks-figures" role="group" aria-label="Figures" tabIndex={0}>
      <table>
        {GROUPS.map((group) => (
          <tbody key={group}>
            <tr>
              <th scope="rowgroup" colSpan={2}>
                {group}
              </th>
            </tr>
            {PEAK_NAMES.filter((name) => PEAKS[name].group === group).map((name) => (
              <FigureRow key={name} name={name} {...props} />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}
