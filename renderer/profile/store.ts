import { create } from 'zustand';
import { baseName, withSuffix } from '../../shared/paths';
import { profileHtml, type ProfileVersion } from '../../shared/profile/html';
import type { ModelName, ProfileReport } from '../../shared/profile/model';
import { verdictTitle } from '../../shared/profile/text';
import { openPage } from '../documents/pages';
import { call } from '../ipc';
import { measurePeaks } from '../peaks/store';
import { createTask } from '../tasks/create';

export const [PROFILE_VIEW, VERSIONS_PAGE] = ['profile', 'profiles'];
const KEPT_VERSIONS = 12;

export interface Version extends ProfileVersion {
  readonly jobPath: string;
}

interface ProfileChoices {
  /** Absent to follow the device. */
  readonly model?: ModelName;
  /** The profiles since the app started, of any job, the newest first. */
  readonly versions: readonly Version[];
  /** The two that stand side by side. */
  readonly before?: Version;
  readonly after?: Version;
}

export const useProfiles = create<ProfileChoices>(() => ({ versions: [] }));
let made = 0;

function remember({ profile, device }: ProfileReport, { jobPath }: { jobPath?: string }): void {
  if (!profile || !device || !jobPath) return;
  const title = `Profile ${++made}: ${baseName(jobPath)}`;
  const after = { title, jobPath, device: device.name, profile };
  useProfiles.setState(({ versions }) => ({
    versions: [after, ...versions].slice(0, KEPT_VERSIONS),
    before: versions.find((version) => version.jobPath === jobPath) ?? versions[0],
    after,
  }));
}

export const [useProfile, startProfile] = createTask('profile.run', {
  complete: () => ({ model: useProfiles.getState().model }),
  layout: 'measure',
  panel: PROFILE_VIEW,
  activity: ({ progress }) => (progress?.phase === 'counting' ? 'Counting' : undefined),
  keep: (report, earlier) => (report.stopped ? earlier : report),
  onReport: remember,
  outcome({ profile }) {
    const kernels = [...(profile?.kernels ?? [])];
    const [longest] = kernels.sort((a, b) => b.medianNs * b.launches - a.medianNs * a.launches);
    return longest && `${longest.name}: ${verdictTitle(longest.verdict).toLowerCase()}`;
  },
});

export async function chooseModel(model: ModelName | undefined): Promise<void> {
  useProfiles.setState({ model });
  await startProfile();
}

export async function profileWithPeaks(): Promise<void> {
  const measured = await measurePeaks({ deviceKey: useProfile.getState().report?.device?.key });
  if (measured?.peaks) await startProfile();
}

export const canCompare = ({ versions } = useProfiles.getState()): boolean => versions.length > 1;

export const showVersions = (): void => openPage(VERSIONS_PAGE);

/** Asks where to, and writes the versions as one page. */
export async function savePage(versions = useProfiles.getState().versions.slice(0, 1)) {
  const suggested = withSuffix(
    versions.at(-1)!.jobPath.replace(/\.clwb(?=\.json$)/, ''),
    '.profile.html',
  );
  await call('profile.save', { suggested, html: profileHtml(...versions) });
}
