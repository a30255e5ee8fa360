import { create } from 'zustand';
import type { Topic } from '../../shared/problem';
import { openPage } from '../documents/pages';
import { useDocuments } from '../documents/store';

export const MANUAL_PAGE = 'manual';
/** The table of pages, which is a section of the README. */
export const CONTENTS = 'contents.md';

export interface Visit {
  readonly topic: Topic;
  /** Chosen in the list, where the keyboard still is. The next such visit takes its place. */
  readonly passing?: boolean;
  /** The words to mark. */
  readonly terms?: readonly string[];
  /** Where the reader has scrolled to since. */
  scrollTop?: number;
}

interface ManualState {
  readonly trail: readonly Visit[];
  /** The place in `trail` of the visit on show. */
  readonly at: number;
  /** False until the reader asks for something: a restored tab must not take the keyboard. */
  readonly asked: boolean;
}

export const useManual = create<ManualState>(() => ({
  trail: [{ topic: CONTENTS }],
  at: 0,
  asked: false,
}));

export const visit = (next: Visit): void =>
  useManual.setState(({ trail, at }) => {
    const { topic, passing } = trail[at]!;
    const kept = trail.slice(0, passing || topic === next.topic ? at : at + 1);
    return { trail: [...kept, next], at: kept.length, asked: true };
  });

/** Makes the visit on show one that Back returns to. */
export const stay = (): void =>
  useManual.setState(({ trail, at }) => ({
    trail: trail.map((one, i) => (i === at && one.passing ? { ...one, passing: false } : one)),
  }));

export function step(by: 1 | -1): void {
  stay();
  useManual.setState(({ trail, at }) => (trail[at + by] ? { at: at + by } : {}));
}

/** With `beside`, the source stays in view, if it is in view now. */
export function openManual(topic: Topic, { beside = false } = {}): void {
  stay();
  visit({ topic });
  openPage(MANUAL_PAGE, { beside: beside && !useDocuments.getState().page });
}
