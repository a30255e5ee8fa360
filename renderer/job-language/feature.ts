import { useEditor } from '../editor/instance';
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
    useEditor.subscribe(({ instance }, before) => {
      if (!instance || instance === before.instance) return;
      // All that a job names is in quotes, where the editor would otherwise keep quiet.
      instance.onDidChangeModel(() => {
        const strings = instance.getModel()?.getLanguageId() === JOB_LANGUAGE;
        instance.updateOptions({ quickSuggestions: { other: true, comments: false, strings } });
      });
    });
  },
};
