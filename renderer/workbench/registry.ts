import type { Feature } from '../feature';

let registered: readonly Feature[] = [];
const bySlot = new Map<keyof Feature, readonly unknown[]>();

export function registerFeatures(features: readonly Feature[]): void {
  bySlot.clear();
  registered = [...features]
    .sort((a, b) => a.order - b.order)
    .map((feature) => ({
      ...feature,
      commands: feature.commands?.map((command) => ({ section: feature.order, ...command })),
    }));
}

type Item<T> = T extends readonly (infer Element)[] ? Element : NonNullable<T>;

/** What all the features give for one slot, in order. */
export function contributions<Slot extends keyof Feature>(slot: Slot) {
  if (!bySlot.has(slot))
    bySlot.set(
      slot,
      registered.flatMap((feature): unknown => feature[slot] ?? []),
    );
  return bySlot.get(slot) as readonly Item<Feature[Slot]>[];
}
