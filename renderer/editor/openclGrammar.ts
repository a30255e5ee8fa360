import type { Token } from '../../shared/c/lexer';
import { BUILTIN_TYPES } from '../../shared/types/builtin';
import type { languages } from './monaco';

const words = (text: string) => text.trim().split(/\s+/);

const CONTROL = words('break case continue default do else for goto if return switch while');

const KEYWORDS = words(`
  auto const enum extern inline pipe register restrict signed sizeof static struct typedef union
  unsigned vec_step volatile __attribute__ __inline __restrict`);

/** Each may also be spelled with two underscores in front. */
const QUALIFIERS = words(
  'kernel global local constant private generic read_only write_only read_write',
).flatMap((word) => [word, `__${word}`]);

const TYPES = [
  ...BUILTIN_TYPES.keys(),
  ...words(`
    void bool size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t ndrange_t clk_event_t
    reserve_id_t cl_mem_fence_flags memory_order memory_scope image1d_t image1d_array_t
    image1d_buffer_t image2d_t image2d_array_t image2d_depth_t image2d_array_depth_t image3d_t
    atomic_int atomic_uint atomic_long atomic_ulong atomic_float atomic_double atomic_flag
    atomic_size_t atomic_intptr_t atomic_uintptr_t atomic_ptrdiff_t`),
];

const CONSTANTS = words('true false NULL');

export const openclGrammar: languages.IMonarchLanguage = {
  control: CONTROL,
  keywords: [...KEYWORDS, ...QUALIFIERS],
  types: TYPES,
  constants: CONSTANTS,
  tokenizer: {
    root: [
      [/^(\s*#\s*include\s*)(<[^>]*>)/, ['keyword.directive', 'string']],
      [/^\s*#\s*\w+/, 'keyword.directive'],
      [/\/\/.*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/'(?:[^'\\]|\\.)*'/, 'string'],
      [/0[xX][\da-fA-F.]+(?:[pP][+-]?\d+)?[uUlLfFhH]*/, 'number'],
      [/(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[uUlLfFhH]*/, 'number'],
      [/[A-Z][A-Z\d_]*\b/, 'constant'],
      [/memory_(?:order|scope)_\w+/, 'constant'],
      [/[A-Za-z_]\w*(?=\s*\()/, { cases: wordCases('function') }],
      [/[A-Za-z_]\w*/, { cases: wordCases('identifier') }],
      [/[{}()[\]]/, '@brackets'],
    ],
    comment: [
      [/\*\//, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
  },
};

function wordCases(otherwise: string) {
  return {
    '@control': 'keyword.control',
    '@keywords': 'keyword',
    '@types': 'type',
    '@constants': 'constant',
    '@default': otherwise,
  };
}

export const TOKEN_TYPES = words(`
  comment string number constant keyword keyword.control keyword.directive type function identifier`);

/** What the grammar calls a token, for code that stands inside another language. */
export function tokenTypeOf({ kind, text }: Token, before?: Token, after?: Token): string {
  if (kind === 'comment' || kind === 'string' || kind === 'number') return kind;
  if (text === '#' || before?.text === '#') return 'keyword.directive';
  if (kind !== 'word') return 'identifier';
  if (/^(?:[A-Z][A-Z\d_]*|memory_(?:order|scope)_\w+)$/.test(text)) return 'constant';
  if (CONTROL.includes(text)) return 'keyword.control';
  if (KEYWORDS.includes(text) || QUALIFIERS.includes(text)) return 'keyword';
  if (TYPES.includes(text)) return 'type';
  if (CONSTANTS.includes(text)) return 'constant';
  return after?.text === '(' ? 'function' : 'identifier';
}
