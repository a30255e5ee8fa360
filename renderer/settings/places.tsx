import { useEffect, useState, type ReactElement } from 'react';
import type { Places } from '../../shared/ipc/settings';
import { call } from '../ipc';
import { CopyButton } from '../ui/CopyButton';
import { attempt } from '../workbench/notices';
import { matches } from './store';

const rowsOf = ({ clang, oclgrind, ssh, drivers, userData, data }: Places) => [
  {
    title: 'Clang',
    value: clang,
    about:
      'Reads kernels for lints, navigation, Check, Debug and Profile. CLWB_CLANG names another.',
  },
  {
    title: 'Oclgrind',
    value: oclgrind ?? 'Not found, unless it is among the drivers.',
    about: "Check's simulator. CLWB_OCLGRIND names another library.",
  },
  {
    title: 'Drivers',
    value: drivers.join('\n'),
    about: 'The OpenCL drivers that are registered. OCL_ICD_VENDORS names another folder of them.',
  },
  { title: 'SSH', value: ssh, about: 'Logs in to your hosts. CLWB_SSH names another command.' },
  {
    title: 'Settings folder',
    value: userData,
    about: 'Holds these settings, unsaved text and copies of examples. --user-data-dir moves it.',
  },
  {
    title: 'Data folder',
    value: data,
    about: 'Holds history, peaks, tuning results and captures, also for clwb. CLWB_DATA moves it.',
  },
];

/** Asks again whenever `opened` changes: a program may have been installed since. */
export function usePlaceRows(search: string, opened: number): ReactElement[] {
  const [places, setPlaces] = useState<Places>();
  useEffect(() => {
    void attempt(async () => setPlaces(await call('settings.places', undefined)));
  }, [opened]);
  return (places ? rowsOf(places) : [])
    .filter(
      ({ title, about, value }) =>
        value && matches(search, 'programs and folders', title, about, value),
    )
    .map(({ title, about, value }) => (
      <div key={title} className="setting place" role="group" aria-label={title}>
        <div>
          <b>{title}</b>
          <p className="muted">{about}</p>
          <p className="mono">{value}</p>
        </div>
        <CopyButton iconOnly label={`Copy ${title}`} text={() => value} />
      </div>
    ));
}
