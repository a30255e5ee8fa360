import type { Completion } from '../../shared/language/model';

/** What Monaco calls each kind, in its symbols and in its completions. It picks the icon by that. */
export const MONACO_KINDS = {
  kernel: 'Method',
  function: 'Function',
  variable: 'Variable',
  parameter: 'Variable',
  field: 'Field',
  struct: 'Struct',
  type: 'Class',
  enumerator: 'EnumMember',
  macro: 'Constant',
  constant: 'Constant',
  keyword: 'Keyword',
  attribute: 'Property',
  snippet: 'Snippet',
} as const satisfies Record<Completion['kind'], string>;
