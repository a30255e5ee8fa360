import { create } from 'zustand';

/** What the pointer is over: an element, or something that a view describes itself. */
export const usePointer = create<{ readonly over?: number | string }>(() => ({}));

export const pointAt = (over: number | string | undefined): void => usePointer.setState({ over });
