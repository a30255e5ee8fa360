import { Option } from 'commander';
import { matchingDevices } from '../../shared/device/choice';
import { parseFilter } from '../../shared/device/filter';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { propertiesOf, sheetOf } from '../../shared/device/sheet';
import { formatBytes } from '../../shared/format';
import { problemsOf } from '../../shared/problem';
import type { CliCommand } from '../command';
import { paint, plain, sections, table } from '../terminal';

function deviceRow(device: ListedDevice, rank: number): string[] {
  const { name, platform, host, simulator, types, version, computeUnits, globalMemory } = device;
  return [
    `${rank ? ' ' : '*'} ${name}`,
    host ? `${platform} on ${host}` : platform,
    simulator ? 'simulator' : types.join(' '),
    `${version.major}.${version.minor}`,
    String(computeUnits),
    formatBytes(globalMemory),
    (['fp64', 'fp16', 'images'] as const).filter((feature) => device[feature]).join(' '),
  ];
}

function propertyText(listing: DeviceListing, device: ListedDevice): string {
  const groups = sheetOf([propertiesOf(listing, device)]);
  const rows = groups.flatMap(({ title, rows }) => [
    ['', ''],
    [title, ''],
    ...rows.flatMap(({ name, cells }) =>
      cells.flat().map((item = '', i) => [i ? '' : `  ${name}`, item]),
    ),
  ]);
  return table([device.name, ''], 'll', rows);
}

export const devices: CliCommand<{ filter?: string; properties?: boolean }> = {
  usage: 'devices',
  summary: 'list the platforms and their devices',
  options: [
    new Option('--filter <filter>', 'list only what matches, as in "gpu mem>=4GiB"'),
    new Option('--properties', 'give every property of each device and its platform'),
  ],

  async run(_, { filter = '', properties }, { engine }) {
    parseFilter(filter);
    const listing = await engine.devices();
    const { platforms } = listing;
    const problems = [...listing.problems];
    let devices: ListedDevice[] = [];
    try {
      if (listing.devices.length) devices = matchingDevices(listing.devices, filter);
    } catch (error) {
      problems.push(...problemsOf(error));
    }
    const header = ['  Device', 'Platform', 'Type', 'OpenCL', 'Units', 'Memory', 'Features'];
    const empty = platforms
      .filter(({ deviceCount }) => !deviceCount)
      .map(({ name }) => plain(name));
    const notes = [
      '* is the device that a run would choose.',
      ...(empty.length ? [`Platforms with no device: ${empty.join(', ')}.`] : []),
    ];
    return {
      report: { status: devices.length ? 'ok' : 'failed', device: devices[0], problems },
      json: {
        platforms,
        devices: properties
          ? devices.map((device) => ({ ...device, properties: propertiesOf(listing, device) }))
          : devices,
      },
      text: devices.length
        ? sections(
            table(header, 'llllrrl', devices.map(deviceRow)),
            paint('dim', notes.join('\n')),
            ...(properties ? devices.map((device) => propertyText(listing, device)) : []),
          )
        : '',
    };
  },
};
