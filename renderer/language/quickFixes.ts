import type { Fix } from '../../shared/problem';
import { JOB_LANGUAGE, SOURCE_LANGUAGES } from '../editor/languages';
import { pathOf } from '../editor/models';
import { editor, languages } from '../editor/monaco';
import { applyFix } from '../problems/fix';
import { useProblems } from '../problems/store';
import { attempt } from '../workbench/notices';

const APPLY = 'clwb.applyFix';

/** Offers the fixes of the Problems panel on their lines too. */
export function registerQuickFixes(): void {
  editor.registerCommand(APPLY, (_, fix: Fix) => attempt(() => applyFix(fix)));
  languages.registerCodeActionProvider([...SOURCE_LANGUAGES, JOB_LANGUAGE], {
    provideCodeActions(model, { startLineNumber: first, endLineNumber: last }) {
      const path = pathOf(model.uri);
      const fixes = useProblems
        .getState()
        .problems.filter(({ file, line = 0 }) => file === path && line >= first && line <= last)
        .flatMap(({ fixes = [] }) => fixes);
      const actions = [...new Map(fixes.map((fix) => [JSON.stringify(fix), fix])).values()].map(
        (fix) => ({
          title: fix.title,
          kind: 'quickfix',
          command: { id: APPLY, title: fix.title, arguments: [fix] },
        }),
      );
      return { actions, dispose() {} };
    },
  });
}
