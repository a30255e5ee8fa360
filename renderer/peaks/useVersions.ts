import { useEffect } from 'react';
import type { ListedDevice } from '../../shared/device/model';
import { hasOtherResults, titleOf, versionsOn } from '../../shared/history/log';
import type { Workload } from '../../shared/peaks/roofline';
import { measuredWorkloads } from '../../shared/peaks/workloads';
import { followHistory, useHistory } from '../history/store';
import { useJob } from '../job/store';

/** The kernels of the active job's versions that were measured on a device, but for one entry's. */
export function useVersions(device: ListedDevice, except: number | undefined): Workload[] {
  useEffect(() => followHistory(), []);
  const history = useHistory((state) => state.history);
  const build = useJob((job) => job.build);
  const versions = history ? versionsOn(history, device) : [];
  return versions
    .filter(({ id }) => id !== except)
    .flatMap((entry) => {
      const title = titleOf(entry) + (hasOtherResults(entry) ? ' (other outputs)' : '');
      const several = (entry.measurement.steps ?? entry.measurement.kernels).length > 1;
      return measuredWorkloads(entry.measurement, { build }, (name) =>
        several ? `${title}: ${name}` : title,
      );
    });
}
