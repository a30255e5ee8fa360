import { hostLanguageOf } from '../../shared/embedded/names';
import { isJobFile } from '../../shared/job/schema';
import { isOtherText } from '../workbench/file-names';
import { languages } from './monaco';
import { openclGrammar } from './openclGrammar';

export const OPENCL_LANGUAGE = 'opencl';
export const JOB_LANGUAGE = 'clwb-job';

/** Monaco's names for the hosts' languages. */
const HOST_LANGUAGES = { python: 'python', c: 'cpp', rust: 'rust' };

/** Those of the files that may have OpenCL C in them. */
export const SOURCE_LANGUAGES = [OPENCL_LANGUAGE, ...Object.values(HOST_LANGUAGES)];

export function languageOf(path: string): string {
  if (isJobFile(path)) return JOB_LANGUAGE;
  if (!isOtherText(path)) return OPENCL_LANGUAGE;
  const host = hostLanguageOf(path);
  return host ? HOST_LANGUAGES[host] : 'plaintext';
}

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
