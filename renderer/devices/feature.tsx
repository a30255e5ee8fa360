import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { DevicePicker, PICKER_ID } from './DevicePicker';
import { scanDevices, useDevice } from './store';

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
  toolbar: DevicePicker,
  status: DeviceStatus,
  commands: [
    { id: 'devices.pick', title: 'Choose a Device', key: 'Mod+Shift+D', run: openPicker },
    { id: 'devices.rescan', title: 'Look for Devices Again', run: () => scanDevices(true) },
  ],
  start: scanOnceEditorShows,
};
