import { useMemo } from 'react';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { rankDevices } from '../../shared/device/choice';
import { hostOfKey } from '../../shared/device/host-name';
import { joinListings } from '../../shared/device/listing';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { isError, problemsOf } from '../../shared/problem';
import { useDocuments } from '../documents/store';
import { call } from '../ipc';
import { outlineOf } from '../job/outline';
import { useJob } from '../job/store';
import { setProblems } from '../problems/store';
import { showPanel } from '../workbench/layout';
import { applyFilter } from './search';

interface DevicesState {
  /** Best device first. Absent until the first scan ends. */
  readonly listing?: DeviceListing;
  readonly scanning: boolean;
  /** The user's choice, which overrides every job's filter. */
  readonly pickedKey?: string;
}

export const useDevices = create<DevicesState>(() => ({ scanning: false }));

export const pickDevice = (pickedKey?: string): void => useDevices.setState({ pickedKey });

let local: DeviceListing | undefined;
let ofHosts: readonly DeviceListing[] = [];

function publish(): void {
  if (!local) return;
  const all = joinListings([local, ...ofHosts]);
  // A host's problems are shown with the host. With one, this machine needs no device of its own.
  const problems = local.problems.filter((found) => !all.devices.length || !isError(found));
  useDevices.setState({ listing: { ...all, devices: rankDevices(all.devices), problems } });
  setProblems(
    'devices',
    problems.map((found) => ({ ...found, manual: 'drivers.md#when-a-device-is-missing' })),
  );
}

export function setHostListings(listings: readonly DeviceListing[]): void {
  if (shallow(listings, ofHosts)) return;
  ofHosts = listings;
  publish();
}

export async function scanDevices(rescan = false): Promise<void> {
  useDevices.setState({ scanning: true });
  local = await call('devices.list', { rescan }).catch((error): DeviceListing => ({
    platforms: [],
    devices: [],
    problems: problemsOf(error),
  }));
  publish();
  useDevices.setState({ scanning: false });
  const { listing, pickedKey } = useDevices.getState();
  if (!listing?.devices.length && !hostOfKey(pickedKey)) showPanel('problems');
}

export function useJobFilter(): string | undefined {
  const jobPath = useJob((job) => job.jobPath);
  return useDocuments(({ documents }) => {
    const job = documents[jobPath ?? ''];
    return job && outlineOf(job).deviceFilter;
  });
}

/** The device that the active job will run on. */
export function useDevice(): ListedDevice | undefined {
  const { listing, pickedKey } = useDevices();
  const filter = useJobFilter();
  return useMemo(() => {
    const devices = listing?.devices ?? [];
    if (pickedKey) return devices.find(({ key }) => key === pickedKey);
    // Only the user's choice sends a job to another machine.
    const own = devices.filter(({ host }) => !host);
    return applyFilter(own, filter ?? '').matches[0];
  }, [listing, pickedKey, filter]);
}
