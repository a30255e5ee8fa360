/** The rules of the lints, which docs/lints.md describes. A comment or a job can switch each off. */
export const LINT_RULES = [
  'address-space',
  'comma-vector',
  'constant-write',
  'divergent-barrier',
  'double-literal',
  'fast-math-nan',
  'float-atomic',
  'index-range',
  'plain-inline',
  'reserved-word',
  'sampler',
  'unguarded-extension',
  'unset-variable',
] as const;

export type LintRule = (typeof LINT_RULES)[number];
