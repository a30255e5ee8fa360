import { Cpu, Info } from 'lucide-react';
import { showsPage } from '../documents/pages';
import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { CommandButton } from '../workbench/CommandButton';
import { DevicePicker, PICKER_ID } from './DevicePicker';
import { DevicesPage } from './DevicesPage';
import { scanDevices, useDevice } from './store';

function DeviceControls() {
  return (
    <>
      <DevicePicker />
      <CommandButton
        command="devices.show"
        variant="quiet"
        icon={Info}
        aria-label="Device properties"
      />
    </>
  );
}

function DeviceStatus() {
  const device = useDevice();
  return device && <span className="status-item">{device.platform}</span>;
}

function openPicker() {
  const picker = document.getElementById(PICKER_ID);
  picker?.focus();
  picker?.click();
}

/** Loading every driver takes the cores that the editor needs to appear. */
function scanOnceEditorShows() {
  useDocuments.subscribe(({ started }, before) => {
    if (started && !before.started) void scanDevices();
  });
}

export const feature: Feature = {
  order: 10,
  toolbar: DeviceControls,
  pages: [{ id: 'devices', title: 'Devices', icon: Cpu, component: DevicesPage }],
  status: DeviceStatus,
  commands: [
    { ...showsPage('devices'), title: 'Devices and Their Properties', menu: 'View' },
    {
      id: 'devices.pick',
      title: 'Choose a Device',
      key: 'Mod+Shift+D',
      menu: 'Run',
      run: openPicker,
    },
    { id: 'devices.rescan', title: 'Look for Devices Again', run: () => scanDevices(true) },
  ],
  start: scanOnceEditorShows,
};
