import { type Remote, wrap } from 'comlink';
import { messageOf } from '../../shared/problem';
import { OPENCL_LANGUAGE } from '../editor/languages';
import { languages } from '../editor/monaco';
import { call } from '../ipc';
import { notify } from '../workbench/notices';
import type { Formatter } from './format.worker';
import { sourceOf } from './service';

let formatter: Remote<Formatter> | undefined;

/** For a project with no `.clang-format`. The order of includes can matter, so it stays. */
const ownStyle = ({ tabSize, insertSpaces }: languages.FormattingOptions): string =>
  JSON.stringify({
    BasedOnStyle: 'LLVM',
    ColumnLimit: 100,
    IndentWidth: tabSize,
    TabWidth: tabSize,
    UseTab: insertSpaces ? 'Never' : 'ForIndentation',
    SortIncludes: 'Never',
    AllowShortIfStatementsOnASingleLine: 'WithoutElse',
    AllowShortLoopsOnASingleLine: true,
  });

export function registerFormatter(): void {
  languages.registerDocumentFormattingEditProvider(OPENCL_LANGUAGE, {
    displayName: 'clang-format',
    async provideDocumentFormattingEdits(model, options) {
      const { path, text } = sourceOf(model);
      const range = model.getFullModelRange();
      try {
        const style = (await call('language.style', { path })) || ownStyle(options);
        formatter ??= wrap<Formatter>(new Worker('format.worker.js'));
        // Monaco cuts this down to the lines that differ, and drops it if the user has typed since.
        return [{ range, text: await formatter(text, style) }];
      } catch (error) {
        notify(`clang-format failed. Check the project's .clang-format. ${messageOf(error)}`);
        return [];
      }
    },
  });
}
