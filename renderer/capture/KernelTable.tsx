import { replacedText, type CapturedKernel } from '../../shared/capture/model';
import { formatCount, formatDuration } from '../../shared/format';
import { FigureTable, ShareCell } from '../ui/FigureTable';
import { attempt } from '../workbench/notices';
import { openFiles } from '../workspace/open';

const MOST_LINKS = 8;

function JobLink({ job, children }: { job: string; children: string }) {
  return (
    <button
      type="button"
      className="link"
      title={job}
      onClick={() => void attempt(() => openFiles([job]))}
    >
      {children}
    </button>
  );
}

export function KernelTable({ kernels }: { kernels: readonly CapturedKernel[] }) {
  const total = kernels.reduce((sum, { totalNs }) => sum + totalNs, 0);
  const compared = kernels.some(({ before }) => before);
  const earlier = compared ? ['Before', { words: 'Replaced' }] : [];
  return (
    <FigureTable
      label="Kernels"
      columns={['Kernel', 'Launches', 'Total', ...earlier, { words: 'Jobs' }]}
    >
      {kernels.map((kernel) => {
        const { name, launches, untimed = 0, totalNs, before, jobs, jobLaunches } = kernel;
        const of =
          before && before.launches !== launches ? ` in ${formatCount(before.launches)}` : '';
        return (
          <tr key={name}>
            <th scope="row">{jobs[0] ? <JobLink job={jobs[0]}>{name}</JobLink> : name}</th>
            <td>{formatCount(launches)}</td>
            <ShareCell share={totalNs / total}>
              {untimed < launches ? formatDuration(totalNs) : 'untimed'}
            </ShareCell>
            {compared && <td>{!!before?.totalNs && formatDuration(before.totalNs) + of}</td>}
            {compared && <td className="words">{replacedText(kernel)}</td>}
            <td className="words capture-jobs">
              {jobs.slice(0, MOST_LINKS).map((job, i) => (
                <JobLink key={job} job={job}>{`launch ${formatCount(jobLaunches[i]!)}`}</JobLink>
              ))}
              {jobs.length > MOST_LINKS && `and ${formatCount(jobs.length - MOST_LINKS)} more`}
            </td>
          </tr>
        );
      })}
    </FigureTable>
  );
}
