import { deviceLabel } from '../../shared/compare/wording';
import { formatDuration, plural } from '../../shared/format';
import { spreadText, type DeviceShare } from '../../shared/tune/devices';
import type { TuneReport } from '../../shared/tune/model';
import { useHosts } from '../devices/hosts';
import { Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { SCOPE, SCOPES } from './settings';
import { showSearch, useTune, useTuneSettings } from './store';

const searchTitle = ({ device, best }: TuneReport): string =>
  `${device ? deviceLabel(device) : 'Not begun'}${best ? `: ${formatDuration(best.medianNs)}` : ''}`;

const shareText = (share: DeviceShare): string =>
  [
    `${deviceLabel(share)}: ${plural(share.trials, 'trial')}`,
    share.finalists && 'the finalists',
    share.problem && 'left the search',
  ]
    .filter(Boolean)
    .join(', ');

/** Where to search, and whose winner to show. It is there once there is a choice. */
export function DeviceBar() {
  const { allHosts } = useTuneSettings();
  const hasHosts = useHosts(({ statuses }) => statuses.size > 0);
  const { report, searches, progress } = useTune();
  const shares = report?.devices?.filter(({ trials, finalists }) => trials || finalists);
  const spread = spreadText(progress ? progress.devices : shares?.length);
  if (!hasHosts && !searches && !spread) return null;
  const shown = searches?.findIndex(({ device }) => device?.key === report?.device?.key);
  return (
    <Toolbar label="Tuning devices">
      {hasHosts && (
        <Select
          aria-label="Search on"
          title="Equal devices share one search. Unlike devices each get a winner."
          disabled={!!progress}
          value={allHosts ? 'all' : 'chosen'}
          options={SCOPES}
          onChoose={SCOPE.write}
        />
      )}
      {searches && (
        <Select
          aria-label="Results of"
          value={String(shown)}
          options={searches.map((search, index) => [String(index), searchTitle(search)])}
          onChoose={(index) => showSearch(Number(index))}
        />
      )}
      <span
        className="spacer ellipsis muted"
        role="status"
        aria-label="Devices in the search"
        title={report?.devices?.map(shareText).join('\n')}
      >
        {[progress?.device?.name, spread].filter(Boolean).join(' ')}
      </span>
    </Toolbar>
  );
}
