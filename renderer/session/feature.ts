import { hostOfKey } from '../../shared/device/host-name';
import { isSwitchedOn } from '../devices/hosts';
import { useDevices } from '../devices/store';
import { openPage } from '../documents/pages';
import { useDocuments } from '../documents/store';
import { setOwnFolders } from '../documents/untitled';
import type { Feature } from '../feature';
import { bridge, call } from '../ipc';
import { WELCOME_PAGE } from '../welcome/page';
import { attempt, notify } from '../workbench/notices';
import { persistStore, storeChanges } from '../workbench/persist';
import { DEVICE, TABS } from '../workbench/slices';
import { openPaths } from '../workspace/open';
import { keepDrafts, keepJobs, restoreSession } from './session';

/** A device that has gone since the last start must not make every run fail. */
function keepDevice(): void {
  persistStore(useDevices, DEVICE);
  const stop = useDevices.subscribe(({ listing, pickedKey }) => {
    if (!listing) return;
    stop();
    if (!pickedKey || listing.devices.some(({ key }) => key === pickedKey)) return;
    // Its host may be slow or away. A run then says so, and must not go elsewhere.
    if (isSwitchedOn(hostOfKey(pickedKey))) return;
    useDevices.setState({ pickedKey: undefined });
    notify('The device that you last chose is no longer there, so the choice is automatic again.');
  });
}

function start(): Promise<void> {
  keepDevice();
  const restored = restore();
  async function openRequested() {
    await restored.catch(() => {});
    await openPaths(await call('files.requested', undefined));
  }
  bridge.on('requested', () => void attempt(openRequested));
  return restored;
}

async function restore() {
  try {
    const [startup, requested] = await Promise.all([
      call('files.startup', undefined),
      call('files.requested', undefined),
    ]);
    setOwnFolders(startup);
    const hadSession = await restoreSession();
    keepDrafts();
    keepJobs();
    storeChanges(useDocuments, TABS);
    if (startup.crashed) notify('The window stopped working, and was opened again with your text.');
    if (requested.length) await openPaths(requested);
    else if (!hadSession) openPage(WELCOME_PAGE);
  } finally {
    useDocuments.setState({ started: true });
  }
}

/** Last, so that every other feature sees the files open. */
export const feature: Feature = { order: 1000, start };
