import type { Feature } from '../feature';

let registered: readonly Feature[] = [];

export function registerFeatures(features: readonly Feature[]): void {
  registered = [...features].sort((a, b) => a.order - b.order);
}

/** What all the features give for one slot, in order. */
export function contributions<Slot extends keyof Feature>(slot: Slot) {
  return registered.flatMap((feature) => feature[slot] ?? []) as FlatArray<
    NonNullable<Feature[Slot]>[],
    1
  >[];
}
