import * as z from 'zod';
import { barrierKind } from './barrier';
import { completeKind } from './complete';
import { copyKind } from './copy';
import { fillKind } from './fill';
import { finishKind } from './finish';
import { kernelKind, type LaunchStep } from './kernel';
import type { StepDefinition } from './kind';
import { mapKind } from './map';
import { markerKind } from './marker';
import { migrateKind } from './migrate';
import { readKind } from './read';
import { repeatKind, type RepeatOf } from './repeat';
import { swapKind } from './swap';
import { taskKind } from './task';
import { unmapKind } from './unmap';
import { userEventKind } from './user-event';
import { waitKind } from './wait';
import { writeKind } from './write';

const PLAIN_KINDS = {
  swap: swapKind,
  task: taskKind,
  write: writeKind,
  read: readKind,
  copy: copyKind,
  fill: fillKind,
  map: mapKind,
  unmap: unmapKind,
  migrate: migrateKind,
  marker: markerKind,
  barrier: barrierKind,
  userEvent: userEventKind,
  complete: completeKind,
  wait: waitKind,
  finish: finishKind,
};

export type RepeatStep = RepeatOf<Step>;
export type Step =
  LaunchStep | RepeatOf<Step> | z.infer<(typeof PLAIN_KINDS)[keyof typeof PLAIN_KINDS]['schema']>;

/** Each kind of step, under the key that marks it. */
const KINDS = {
  kernel: kernelKind,
  repeat: repeatKind((): z.ZodType<Step> => stepSchema),
  ...PLAIN_KINDS,
};
export const stepSchema: z.ZodType<Step> = z.union(
  Object.values(KINDS).map(({ schema }) => schema),
);

export type StepKind = keyof typeof KINDS;
export type StepOf<Kind extends StepKind> = Extract<Step, Record<Kind, unknown>>;

export const STEP_DEFINITIONS = KINDS as Record<StepKind, unknown> as Record<
  StepKind,
  StepDefinition
>;
export const STEP_KINDS = Object.keys(KINDS) as StepKind[];
export const stepKind = (step: Step): StepKind => STEP_KINDS.find((kind) => kind in step)!;
export const definitionOf = (step: Step) =>
  STEP_DEFINITIONS[stepKind(step)] as StepDefinition<z.ZodObject, Step>;

/** The kernel that a step runs, if it runs one. */
export const kernelOf = (step: Step): string | undefined => definitionOf(step).launches?.(step);
