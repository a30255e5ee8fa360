import { Check } from 'lucide-react';
import type { ListedDevice } from '../../shared/device/model';
import { formatBytes, plural } from '../../shared/format';
import { keepInView } from '../ui/keepInView';

interface Behaviour {
  readonly id: string;
  /** Enter would choose it. */
  readonly active: boolean;
  readonly chosen?: boolean;
  readonly onPoint: () => void;
  readonly onChoose: () => void;
}

export function Option(props: Behaviour & { title: string; detail: string }) {
  return (
    <div
      id={props.id}
      ref={props.active ? keepInView : undefined}
      className="device-option"
      role="option"
      aria-selected={props.active}
      onMouseMove={props.onPoint}
      onClick={props.onChoose}
    >
      {props.chosen && <Check size={14} aria-label="In use" />}
      <span className="ellipsis">{props.title}</span>
      <small className="ellipsis muted">{props.detail}</small>
    </div>
  );
}

const KINDS = { gpu: 'GPU', cpu: 'CPU', accelerator: 'Accelerator', custom: 'Custom' };

/** Two machines often have the same device, so the host comes first. */
export const titleOf = ({ host, name }: { host?: string; name: string }): string =>
  host ? `${host}: ${name}` : name;

export function factsOf(device: ListedDevice): string {
  const facts = [
    device.simulator ? 'Simulator' : device.types.map((type) => KINDS[type]).join(', '),
    device.platform,
    `OpenCL ${device.version.major}.${device.version.minor}`,
    plural(device.computeUnits, 'unit'),
    formatBytes(device.globalMemory).replace(' ', '\u00a0'),
  ];
  return facts.filter(Boolean).join(' · ');
}

export function DeviceOption({ device, ...rest }: Behaviour & { device: ListedDevice }) {
  return <Option title={titleOf(device)} detail={factsOf(device)} {...rest} />;
}
