import type { Feature } from '../feature';

let registered: readonly Feature[] = [];

export function registerFeatures(features: readonly Feature[]): void {
  registered = [...features]
    .sort((a, b) => a.order - b.order)
    .map((feature) => ({
      ...feature,
      commands: feature.commands?.map((command) => ({ section: feature.order, ...command })),
    }));
}

type Item<T> = T extends readonly (infer Element)[] ? Element : NonNullable<T>;

/** What all the features give for one slot, in order. */
export function contributions<Slot extends keyof Feature>(slot: Slot): Item<Feature[Slot]>[] {
  return registered.flatMap((feature): unknown => feature[slot] ?? []) as Item<Feature[Slot]>[];
}
