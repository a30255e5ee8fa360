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

export const feature: Feature = {
  order: 10,
  toolbar: DevicePicker,
  status: DeviceStatus,
  commands: [
    { id: 'devices.pick', title: 'Choose a Device', key: 'Mod+Shift+D', run: openPicker },
    { id: 'devices.rescan', title: 'Look for Devices Again', run: () => scanDevices(true) },
  ],
  start: () => scanDevices(),
};
