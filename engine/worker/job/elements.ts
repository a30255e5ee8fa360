import type { HostMemory } from '../../../native-bridge';
import type { Scope } from '../../../shared/expression/compile';
import { plural } from '../../../shared/format';
import { fail } from '../../../shared/problem';
import { lanesOf } from '../../../shared/types/lanes';
import { SCALARS } from '../../../shared/types/scalars';
import { elementsPerChunk } from '../../data/chunks';
import type { DeclaredBuffer, Slot } from './buffer';

/** Gives a view that holds the element, and the element's offset in it through `at.offset`. */
export type ElementReader = (index: number, at: { offset: number }) => DataView;

/** Reads from the host's memory, copying each chunk on first use. */
export function elementReader(
  { type, length }: DeclaredBuffer,
  memory: () => HostMemory,
): ElementReader {
  const perChunk = elementsPerChunk(type);
  const chunks: DataView[] = [];
  return (index, at) => {
    const chunk = Math.floor(index / perChunk);
    const first = chunk * perChunk;
    at.offset = (index - first) * type.size;
    return (chunks[chunk] ??= memory().read(
      new DataView(new ArrayBuffer(Math.min(perChunk, length - first) * type.size)),
      first * type.size,
    ));
  };
}

/** Lets expressions read buffers, as `x[i]` and `points[i].y`. */
export function withElements(
  scope: Scope,
  buffers: { get(name: string): Slot },
  readerOf: (slot: Slot) => ElementReader,
): Scope {
  const element = (name: string, laneName: string) => {
    const slot = buffers.get(name);
    const lanes = lanesOf(slot.type);
    const lane = lanes.find((candidate) => candidate.name === laneName);
    if (!lane) {
      const forms = lanes.slice(0, 8).map((known) => `${name}[i]${known.name && `.${known.name}`}`);
      return fail('input', `${name} holds ${slot.type.name}. Read it as ${forms.join(', ')}.`);
    }
    const { read } = SCALARS[lane.scalar];
    const reader = readerOf(slot);
    const at = { offset: 0 };
    return (index: number) => {
      if (!(index >= 0 && index < slot.length && Number.isInteger(index))) {
        fail('input', `There is no ${name}[${index}]: it has ${plural(slot.length, 'element')}.`);
      }
      return Number(read(reader(index, at), at.offset + lane.offset));
    };
  };
  return { value: (name) => scope.value(name), names: () => scope.names(), element };
}
