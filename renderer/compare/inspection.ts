import { create } from 'zustand';
import { firstDifferences, heldRef, holdersOf } from '../../shared/compare/element';
import type { CompareReport, HeldBuffers } from '../../shared/compare/model';
import { deviceLabel } from '../../shared/compare/wording';
import type { ListedDevice } from '../../shared/device/model';
import { isInput, type BufferInfo } from '../../shared/results/model';
import { defaultView, type ViewName } from '../../shared/results/views';
import { Board } from '../results/board';
import { selecting } from '../results/choices';
import { likelyInputs } from '../results/likely';
import { sourceId, type Source } from '../results/sources';

export const board = new Board();

/** The one buffer of one device that is opened up, in this report. */
export const useInspection = create<{
  readonly report?: CompareReport;
  readonly buffer?: string;
  readonly deviceKey?: string;
  /** A new object each time that the user asks for a place, which is then scrolled into view. */
  readonly asked?: Place;
}>(() => ({}));

/** Short enough for a tile's heading, unless that would give two devices one name. */
function shortName(device: ListedDevice, { outcomes }: CompareReport): string {
  const short = (of: ListedDevice) => deviceLabel(of).replace(/\s*\(.*?\)/g, '');
  const namesakes = outcomes.filter((other) => short(other.device) === short(device));
  return namesakes.length > 1 ? deviceLabel(device) : short(device);
}

function sourcesOf(report: CompareReport, held: HeldBuffers): Source[] {
  const outputs = held.buffers.filter(({ output, recast }) => output && !recast);
  return [
    ...held.buffers.filter(isInput).map((buffer): Source => ({
      ...{ id: sourceId(buffer.name, 'input'), buffer, group: 'Inputs' },
      role: buffer.output ? 'input' : undefined,
      ref: { resultId: held.resultId, buffer: buffer.name, stage: 'input' },
    })),
    ...outputs.flatMap((buffer) =>
      holdersOf(report.outcomes, buffer.name).map(({ device, role }) => ({
        ...{ id: sourceId(buffer.name, device.key), buffer, group: deviceLabel(device) },
        role: role === 'reference' ? role : shortName(device, report),
        ref: heldRef(held, buffer.name, device),
      })),
    ),
  ];
}

/** The numbers stand beside the tiles, so the tiles draw. */
function pictureOf(buffer: BufferInfo): ViewName {
  if (buffer.shape.length < 2) return 'plot';
  return defaultView(buffer) === 'image' ? 'image' : 'heat';
}

interface Place {
  readonly device: ListedDevice;
  readonly buffer: string;
  readonly index: number;
}

/** Shows an input, the reference's output, the device's, and their difference, at an element. */
export async function inspect(report: CompareReport, place: Place, { reveal = true } = {}) {
  const { device, buffer, index } = place;
  const sources = sourcesOf(report, report.held!);
  const [reference, own] = [report.device!, device].map(({ key }) => sourceId(buffer, key));
  const output = sources.find(({ id }) => id === own)!;
  const inputs = likelyInputs(output, sources).slice(0, 1);
  const usual = [
    ...[...inputs.map(({ id }) => id), reference!, own!].map((source) => ({ source })),
    { source: own!, minus: reference },
  ];
  await board.show({ scope: JSON.stringify([buffer, device.key]), sources, usual });
  const slotOf = () => board.state.tiles.map((tile) => tile.buffer).lastIndexOf(output.buffer);
  if (slotOf() < 0) await board.setTiles(usual);
  board.useTiles.setState({ active: Math.max(0, slotOf()) });
  const view = board.viewState?.choice.view ?? pictureOf(output.buffer);
  board.choose({ view, ...selecting(index) });
  useInspection.setState({
    report,
    buffer,
    deviceKey: device.key,
    asked: reveal ? place : undefined,
  });
}

export async function inspectFirstDifference(report: CompareReport): Promise<void> {
  const [first] = firstDifferences(report.outcomes);
  if (first && report.held) await inspect(report, first, { reveal: false });
}
