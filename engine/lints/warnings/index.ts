import type { LintRule } from '../../../shared/lint';
import type { Finding, Subject } from '../finding';
import { commaVector } from './comma-vector';
import { divergentBarrier } from './divergent-barrier';
import { doubleLiteral } from './double-literal';
import { fastMathNan } from './fast-math-nan';
import { indexRange } from './index-range';
import { plainInline } from './plain-inline';
import { sampler } from './sampler';
import { unguardedExtension } from './unguarded-extension';
import { unsetVariable } from './unset-variable';

/** The lints of code that builds. */
export const WARNINGS = new Map<LintRule, (subject: Subject) => Finding[]>([
  ['comma-vector', commaVector],
  ['divergent-barrier', divergentBarrier],
  ['double-literal', doubleLiteral],
  ['fast-math-nan', fastMathNan],
  ['index-range', indexRange],
  ['plain-inline', plainInline],
  ['sampler', sampler],
  ['unguarded-extension', unguardedExtension],
  ['unset-variable', unsetVariable],
]);
