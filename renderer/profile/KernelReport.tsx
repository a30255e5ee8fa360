import { formatDuration, formatPercent } from '../../shared/format';
import { baseName } from '../../shared/paths';
import { CAUSES, type KernelProfile } from '../../shared/profile/model';
import { describeSample, describeSaving, figuresOf, verdictTitle } from '../../shared/profile/text';
import { resourceFacts } from '../../shared/resources/model';
import { OccupancyChart } from '../assembly/OccupancyChart';
import { FigureTable, ShareCell } from '../ui/FigureTable';
import { LineLink } from './LineLink';

const HOW = { words: 'How known' };

export function KernelReport({ kernel, linked }: { kernel: KernelProfile; linked: boolean }) {
  const { name, medianNs, verdict, findings, shares, sample, resources } = kernel;
  const facts = [
    ...figuresOf(kernel).map(({ title, text, basis }) => [title, text, basis]),
    ...(resources ? resourceFacts(resources) : []),
  ];
  return (
    <>
      <div role="status" aria-label="Verdict">
        <h3>
          {name}, {formatDuration(medianNs)}: {verdictTitle(verdict)}
        </h3>
        <p className="muted">{verdict.message}</p>
      </div>
      <ol className="profile-findings" aria-label="Findings">
        {findings.map((finding, i) => (
          <li key={i}>
            <strong>{CAUSES[finding.cause]}</strong> at{' '}
            <LineLink {...finding} linked={linked}>
              {baseName(finding.file)}:{finding.line}
            </LineLink>{' '}
            <span className="muted">{describeSaving(finding)}</span>
            <p>{finding.message}</p>
            <p>{finding.cure}</p>
          </li>
        ))}
      </ol>
      <div className="profile-figures">
        {shares.length > 0 && (
          <FigureTable label="Shares" columns={['Part', 'In use', HOW]}>
            {shares.map(({ title, share, basis, detail }) => (
              <tr key={title}>
                <th scope="row">{title}</th>
                <ShareCell share={Math.min(1, share)}>{formatPercent(share)}</ShareCell>
                <td className="words muted">{detail ? `${basis}: ${detail}` : basis}</td>
              </tr>
            ))}
          </FigureTable>
        )}
        <FigureTable label="Figures" columns={['One launch', 'Figure', HOW]}>
          {facts.map(([title, text, basis]) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              <td>{text}</td>
              <td className="words muted">{basis}</td>
            </tr>
          ))}
        </FigureTable>
        {resources && <OccupancyChart resources={resources} />}
      </div>
      {sample && <p className="muted">{describeSample(sample)}</p>}
    </>
  );
}
