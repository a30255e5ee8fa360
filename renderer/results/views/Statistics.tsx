import { formatCount } from '../../../shared/format';
import type { Summary } from '../../../shared/results/queries';
import type { ScalarName } from '../../../shared/types/model';
import { selecting } from '../choices';
import { formatExtreme, formatFigure, formatPosition } from '../text';
import type { ViewProps } from '../tile-props';
import { nameOf } from '../view-state';

interface Row {
  readonly title: string;
  /** The figure and, where it has one, the index of its first element. */
  figure(summary: Summary, scalar: ScalarName, difference: boolean): readonly [string, number?];
}

const moment = (title: string, key: 'mean' | 'deviation' | 'sum'): Row => ({
  title,
  figure: (summary) => [summary.finite ? formatFigure(summary[key], 7) : '–'],
});
const extreme = (title: string, key: 'min' | 'max'): Row => ({
  title,
  figure: (summary, scalar, difference) =>
    summary.finite ? [formatExtreme(scalar, summary[key], difference), summary[`${key}At`]] : ['–'],
});
const tally = (title: string, key: 'nan' | 'inf' | 'nonzero'): Row => ({
  title,
  figure: ({ [key]: { count, first } }) => (count ? [formatCount(count), first] : ['0']),
});

const ROWS = [
  extreme('Minimum', 'min'),
  extreme('Maximum', 'max'),
  moment('Mean', 'mean'),
  moment('Standard deviation', 'deviation'),
  moment('Sum', 'sum'),
  tally('Not zero', 'nonzero'),
  tally('NaN', 'nan'),
  tally('Infinite', 'inf'),
];

export function Statistics({ shown, summaries, choose }: ViewProps) {
  const { buffer, lanes, baseline } = shown;
  const goTo = (index: number, lane: number) =>
    choose({ view: 'table', lane, ...selecting(index) });
  const columns = [...(summaries?.of ?? [])];
  return (
    <div className="results-statistics">
      <table aria-label={`Statistics of ${nameOf(shown)}`}>
        <thead>
          <tr>
            <th scope="col">{baseline ? 'Of the difference' : 'Statistic'}</th>
            {columns.map(([lane]) => [
              <th key="value" scope="col" className="number">
                {lanes[lane]!.name || 'Value'}
              </th>,
              <th key="place" scope="col">
                First at
              </th>,
            ])}
          </tr>
        </thead>
        <tbody>
          {ROWS.map(({ title, figure }) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              {columns.map(([lane, summary]) => {
                const [text, index] = figure(summary, lanes[lane]!.scalar, Boolean(baseline));
                return [
                  <td key="value" className="number">
                    {text}
                  </td>,
                  <td key="place">
                    {index !== undefined && (
                      <button
                        type="button"
                        className="link"
                        title="Show in the table"
                        onClick={() => goTo(index, lane)}
                      >
                        {formatPosition(index, buffer.shape)}
                      </button>
                    )}
                  </td>,
                ];
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
