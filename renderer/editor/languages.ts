import { isJobFile } from '../../shared/job/schema';
import { languages } from './monaco';
import { openclGrammar } from './openclGrammar';

export const OPENCL_LANGUAGE = 'opencl';
export const JOB_LANGUAGE = 'clwb-job';

export const languageOf = (path: string): string =>
  isJobFile(path) ? JOB_LANGUAGE : OPENCL_LANGUAGE;

const jobGrammar: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\/\/.*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'key'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/, 'number'],
      [/\b(?:true|false|null)\b/, 'constant'],
      [/[{}[\]]/, '@brackets'],
    ],
    comment: openclGrammar.tokenizer.comment!,
  },
};

const BRACKETS: languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
];

const configuration: languages.LanguageConfiguration = {
  comments: { lineComment: '//', blockComment: ['/*', '*/'] },
  brackets: BRACKETS,
  autoClosingPairs: [
    ...BRACKETS.map(([open, close]) => ({ open, close })),
    { open: '"', close: '"', notIn: ['string', 'comment'] },
  ],
};

export function registerLanguages(): void {
  const grammars = { [OPENCL_LANGUAGE]: openclGrammar, [JOB_LANGUAGE]: jobGrammar };
  for (const [id, grammar] of Object.entries(grammars)) {
    languages.register({ id });
    languages.setMonarchTokensProvider(id, grammar);
    languages.setLanguageConfiguration(id, configuration);
  }
}
