import { useState, type ReactNode } from 'react';
import { formatDuration } from '../../shared/format';
import { place } from '../../shared/peaks/roofline';
import type { Profile } from '../../shared/profile/model';
import { notesOf, verdictTitle, workloadsOf } from '../../shared/profile/text';
import { RooflineChart } from '../peaks/RooflineChart';
import { FigureTable, ShareCell } from '../ui/FigureTable';
import { KernelReport } from './KernelReport';
import { HeatedSource } from './HeatedSource';

interface Props {
  readonly profile: Profile;
  /** The files are still as they were, so its lines lead to the editor's. */
  readonly linked?: boolean;
  /** Stands in place of a roofline that it lacks. */
  readonly children?: ReactNode;
}

const NO_VERSIONS = new Set<string>();

export function Report({ profile, linked = false, children }: Props) {
  const { kernels, peaks, sources } = profile;
  const [chosen, choose] = useState<string>();
  const timeOf = ({ medianNs, launches }: (typeof kernels)[number]) => medianNs * launches;
  const longest = kernels.reduce((most, one) => (timeOf(one) > timeOf(most) ? one : most));
  const kernel = kernels.find(({ name }) => name === chosen) ?? longest;
  const placements = peaks ? workloadsOf(profile).map((work) => place(work, peaks)) : [];

  return (
    <div className="profile">
      {kernels.length > 1 && (
        <FigureTable label="Kernels" columns={['Kernel', 'All launches', { words: 'Verdict' }]}>
          {kernels.map((one) => (
            <tr key={one.name}>
              <th scope="row">
                <button
                  className="link"
                  aria-pressed={one === kernel}
                  onClick={() => choose(one.name)}
                >
                  {one.name}
                </button>
              </th>
              <ShareCell share={timeOf(one) / timeOf(longest)}>
                {formatDuration(Math.round(timeOf(one)))}
              </ShareCell>
              <td className="words">{verdictTitle(one.verdict)}</td>
            </tr>
          ))}
        </FigureTable>
      )}
      <KernelReport {...{ kernel, linked }} />
      {Object.keys(sources).map((file) => (
        <HeatedSource key={file} {...{ profile, file, linked }} />
      ))}
      {peaks && placements.some(({ intensity }) => intensity) && (
        <div className="profile-roofline">
          <RooflineChart
            figures={peaks}
            placements={placements}
            selected={placements.find(({ name }) => name === kernel.name)}
            versionNames={NO_VERSIONS}
            onSelect={choose}
          />
        </div>
      )}
      {children}
      <ul className="muted" aria-label="Notes">
        {notesOf(profile).map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}
