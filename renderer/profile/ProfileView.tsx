import { Columns2, Flame, Save } from 'lucide-react';
import { MODEL_NAMES, MODELS } from '../../shared/profile/model';
import { useEditedSince } from '../job/edited';
import { useJob } from '../job/store';
import { TaskButton } from '../tasks/TaskButton';
import { useTurn } from '../tasks/turns';
import { Banner } from '../ui/Banner';
import { Button, IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Field, Select } from '../ui/Field';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';

import { attempt } from '../workbench/notices';
import { Report } from './Report';
import {
  canCompare,
  chooseModel,
  profileWithPeaks,
  savePage,
  showVersions,
  useProfile,
  useProfiles,
} from './store';
import './profile.css';

const CHOICES = [
  ['', "The device's"] as const,
  ...MODEL_NAMES.map((name) => [name, MODELS[name]] as const),
];

export function ProfileView() {
  const { report: last, jobPath, texts, underWay } = useProfile();
  const report = useJob((job) => job.jobPath) === jobPath ? last : undefined;
  const { profile, device } = report ?? {};
  const edited = useEditedSince(texts);
  const running = useTurn((turn) => turn.running);
  const model = useProfiles((choices) => choices.model);
  const comparable = useProfiles(canCompare);
  const again = <TaskButton command="profile.start">Profile again</TaskButton>;

  return (
    <>
      <Toolbar label="Profile">
        <Field label="Model">
          <Select
            value={model ?? ''}
            options={CHOICES}
            disabled={running}
            onChoose={(name) => void chooseModel(name || undefined)}
          />
        </Field>
        {underWay && <Spinner />}
        <span className="muted ellipsis spacer">{device?.name}</span>
        <IconButton
          icon={Columns2}
          label="Set two profiles side by side"
          disabled={!comparable}
          onClick={showVersions}
        />
        <IconButton
          icon={Save}
          label="Save as a page"
          disabled={!profile}
          onClick={() => void attempt(() => savePage())}
        />
      </Toolbar>
      {profile && edited && <Banner action={again}>The job has changed since.</Banner>}
      {profile ? (
        <div className="profile-scroll" tabIndex={0} role="region" aria-label="Report">
          <Report profile={profile} linked={!edited}>
            {!profile.peaks && profile.lines.length > 0 && (
              <p>
                <Button disabled={running} onClick={() => void attempt(profileWithPeaks)}>
                  Measure the device's peaks
                </Button>{' '}
                <span className="muted">for the share of each, and the roofline</span>
              </p>
            )}
          </Report>
        </div>
      ) : (
        <EmptyState
          icon={Flame}
          title={underWay ? 'Profiling' : report ? 'The job did not run' : 'Not profiled yet'}
        >
          {!underWay &&
            (report
              ? 'Problems says why.'
              : 'Profile says what each line costs, and what limits each kernel.')}
        </EmptyState>
      )}
    </>
  );
}
