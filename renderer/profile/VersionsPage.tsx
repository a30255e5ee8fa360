import { Columns2, Save } from 'lucide-react';
import { differenceOf, ONE_AFTER_THE_OTHER } from '../../shared/profile/difference';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Field, Select } from '../ui/Field';
import { FigureTable } from '../ui/FigureTable';
import { Toolbar } from '../ui/Toolbar';
import { attempt } from '../workbench/notices';
import { Report } from './Report';
import { savePage, useProfiles } from './store';

const SIDES = { before: 'Before', after: 'After' } as const;

export function VersionsPage() {
  const { versions, before, after } = useProfiles();
  if (!before || !after)
    return (
      <EmptyState icon={Columns2} title="Two profiles are needed">
        Profile a job, change it, and profile it again.
      </EmptyState>
    );
  const sides = [['before', before] as const, ['after', after] as const];
  const choose = (side: keyof typeof SIDES) => (title: string) =>
    useProfiles.setState({ [side]: versions.find((version) => version.title === title) });

  return (
    <>
      <Toolbar label="Versions">
        {sides.map(([side, { title }]) => (
          <Field key={side} label={SIDES[side]}>
            <Select
              value={title}
              options={versions.map((version) => version.title)}
              onChoose={choose(side)}
            />
          </Field>
        ))}
        <span className="spacer" />
        <Button icon={Save} onClick={() => void attempt(() => savePage([before, after]))}>
          Save as a page
        </Button>
      </Toolbar>
      <div className="profile-scroll" tabIndex={0} role="region" aria-label="Both reports">
        <div className="profile">
          <FigureTable label="Differences" columns={['What differs', 'Before', 'After', 'Change']}>
            {differenceOf(before.profile, after.profile).map((row) => (
              <tr key={row.title}>
                <th scope="row">{row.title}</th>
                <td>{row.before}</td>
                <td>{row.after}</td>
                <td>{row.change}</td>
              </tr>
            ))}
          </FigureTable>
          <p className="muted">{ONE_AFTER_THE_OTHER}</p>
        </div>
        <div className="profile-sides">
          {sides.map(([side, { title, device, profile }]) => (
            <section key={side} aria-label={SIDES[side]}>
              <h2>
                {title} <span className="muted">{device}</span>
              </h2>
              <Report profile={profile} />
            </section>
          ))}
        </div>
      </div>
    </>
  );
}
