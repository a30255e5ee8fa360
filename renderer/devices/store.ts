import { useMemo } from 'react';
import { create } from 'zustand';
import { rankDevices } from '../../shared/device/choice';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { problemsOf } from '../../shared/problem';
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

export async function scanDevices(rescan = false): Promise<void> {
  useDevices.setState({ scanning: true });
  const listing = await call('devices.list', { rescan }).catch((error): DeviceListing => ({
    platforms: [],
    devices: [],
    problems: problemsOf(error),
  }));
  useDevices.setState({
    listing: { ...listing, devices: rankDevices(listing.devices) },
    scanning: false,
  });
  setProblems('devices', listing.problems);
  if (!listing.devices.length) showPanel('problems');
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
    return applyFilter(devices, filter ?? '').matches[0];
  }, [listing, pickedKey, filter]);
}
