import { JOB_LANGUAGE } from '../editor/languages';
import { languages } from '../editor/monaco';
import type { Feature } from '../feature';
import { followNames } from './markers';
import { completion, hover } from './providers';

export const feature: Feature = {
  order: 41,
  start() {
    languages.registerCompletionItemProvider(JOB_LANGUAGE, completion);
    languages.registerHoverProvider(JOB_LANGUAGE, hover);
    followNames();
  },
};
