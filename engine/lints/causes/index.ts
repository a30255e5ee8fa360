import type { LintRule } from '../../../shared/lint';
import type { Subject } from '../finding';
import { addressSpace } from './address-space';
import type { Cause } from './cause';
import { constantWrite } from './constant-write';
import { floatAtomic } from './float-atomic';
import { reservedWord } from './reserved-word';

export type { Cause };

/** The lints that explain errors. */
export const CAUSES = new Map<LintRule, (subject: Subject) => Cause[]>([
  ['reserved-word', reservedWord],
  ['address-space', addressSpace],
  ['float-atomic', floatAtomic],
  ['constant-write', constantWrite],
]);
