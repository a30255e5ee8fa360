import type { Resources } from '../../shared/resources/model';
import { occupancyPercent, occupancyText } from '../../shared/resources/occupancy';
import './OccupancyChart.css';

/** A bar for each work-group size. That of the launch stands out. */
export function OccupancyChart({ resources: { bySize, groupSize } }: { resources: Resources }) {
  if (!bySize) return null;
  return (
    <figure className="occupancy-chart" aria-label="Occupancy by work-group size">
      <ol>
        {bySize.map((one) => (
          <li
            key={one.groupSize}
            title={occupancyText(one)}
            aria-current={one.groupSize === groupSize}
          >
            <span>{one.occupancy ? occupancyPercent(one.occupancy) : '–'}</span>
            <span className="bar">
              <span style={{ height: `${one.occupancy * 100}%` }} />
            </span>
            <span>{one.groupSize}</span>
          </li>
        ))}
      </ol>
      <figcaption className="muted">
        Modelled occupancy by work-group size, with the same registers and local memory
      </figcaption>
    </figure>
  );
}
