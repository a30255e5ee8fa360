import { type KernelCounts, MEMORY_SPACES, type Traffic } from '../../shared/check/model';
import { describeCounts } from '../../shared/check/wording';
import { formatBytes, formatCount, formatNumber } from '../../shared/format';
import { FigureTable, ShareCell } from '../ui/FigureTable';

const TrafficCells = ({ count, bytes }: Traffic) => (
  <>
    <td>{formatCount(count)}</td>
    <td>{formatBytes(bytes)}</td>
  </>
);

const MEMORY_COLUMNS = ['Memory', 'Loads', 'Read', 'Stores', 'Written'];

export function Counts({ kernel }: { kernel: KernelCounts }) {
  const { name, workItems, memory, operations } = kernel;
  const spaces = MEMORY_SPACES.filter((s) => memory[s].loads.count || memory[s].stores.count);
  return (
    <details className="check-kernel" open>
      <summary>
        <code>{name}</code> <span className="muted">{describeCounts(kernel)}</span>
      </summary>
      <div>
        <FigureTable label={`Memory traffic of ${name}`} columns={MEMORY_COLUMNS}>
          {spaces.map((space) => (
            <tr key={space}>
              <th scope="row">{space}</th>
              <TrafficCells {...memory[space].loads} />
              <TrafficCells {...memory[space].stores} />
            </tr>
          ))}
        </FigureTable>
        <details>
          <summary className="muted">Instructions, before optimisation</summary>
          <FigureTable
            label={`Instructions of ${name}`}
            columns={['Instruction', 'Executed', 'Per work-item']}
          >
            {operations.map(({ name, count }) => (
              <tr key={name}>
                <th scope="row" className="mono">
                  {name}
                </th>
                <ShareCell share={count / operations[0]!.count}>{formatCount(count)}</ShareCell>
                <td>{formatNumber(count / workItems)}</td>
              </tr>
            ))}
          </FigureTable>
        </details>
      </div>
    </details>
  );
}
