import type { DeviceOutcome } from '../../shared/compare/model';
import { deviceLabel } from '../../shared/compare/wording';
import { formatDuration } from '../../shared/format';
import { FigureTable, ShareCell } from '../ui/FigureTable';

/** With one kernel, the table of devices says it all. */
export function KernelTable({ outcomes }: { outcomes: readonly DeviceOutcome[] }) {
  const finished = outcomes.filter(({ role }) => role !== 'failed');
  const names = new Set(finished.flatMap(({ kernels }) => kernels.map(({ label }) => label)));
  if (names.size < 2) return null;
  const columns = ['Kernel', ...finished.map(({ device }) => deviceLabel(device))];
  return (
    <section>
      <h3>Time in each kernel</h3>
      <FigureTable label="Kernels" columns={columns}>
        {[...names].map((name) => {
          const times = finished.map(({ kernels }) => kernels.find((k) => k.label === name)?.ns);
          return (
            <tr key={name}>
              <th scope="row" className="mono">
                {name}
              </th>
              {times.map((ns = NaN, i) => (
                <ShareCell key={i} share={ns / Math.max(...times.map((other) => other || 0))}>
                  {formatDuration(ns)}
                </ShareCell>
              ))}
            </tr>
          );
        })}
      </FigureTable>
    </section>
  );
}
