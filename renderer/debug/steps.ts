import {
  ArrowDownToDot,
  ArrowUpFromDot,
  RedoDot,
  StepForward,
  type LucideIcon,
} from 'lucide-react';
import type { STEP_KINDS } from '../../shared/debug/view';

interface Step {
  readonly kind: (typeof STEP_KINDS)[number];
  readonly title: string;
  readonly key: string;
  readonly icon: LucideIcon;
}

/** With Mod, each key goes back. */
export const STEPS: readonly Step[] = [
  { kind: 'over', title: 'Step Over', key: 'F10', icon: RedoDot },
  { kind: 'into', title: 'Step Into', key: 'F11', icon: ArrowDownToDot },
  { kind: 'out', title: 'Step Out', key: 'Shift+F11', icon: ArrowUpFromDot },
  { kind: 'continue', title: 'Continue', key: 'F5', icon: StepForward },
];

export const commandOf = ({ kind }: Step, back: boolean): string =>
  `debug.${kind}${back ? 'Back' : ''}`;

export const titleOf = ({ title }: Step, back: boolean): string =>
  back ? `${title} Backwards` : title;
