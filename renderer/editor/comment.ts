import { stringAt } from '../../shared/embedded/places';
import { stringsIn } from '../../shared/embedded/strings';
import { useDocuments } from '../documents/store';
import { useEditor } from './instance';
import { editor, KeyCode, KeyMod, languages } from './monaco';

export const TOGGLE_COMMENT = 'clwb.toggleComment';

/** Inside a Python string of OpenCL C, a comment is C's. */
async function toggleComment(): Promise<void> {
  const instance = useEditor.getState().instance!;
  const [model, selection] = [instance.getModel(), instance.getSelection()];
  const isPython = model?.getLanguageId() === 'python';
  const strings = isPython && stringsIn(useDocuments.getState().active ?? '', model.getValue());
  const lineStart = model?.getOffsetAt({ lineNumber: selection?.startLineNumber ?? 1, column: 1 });
  const asC =
    strings && stringAt(strings, lineStart!)
      ? languages.setLanguageConfiguration('python', { comments: { lineComment: '//' } })
      : undefined;
  await instance.getAction('editor.action.commentLine')?.run();
  asC?.dispose();
}

export function addCommentCommand(): void {
  editor.registerCommand(TOGGLE_COMMENT, toggleComment);
  editor.addKeybindingRule({
    keybinding: KeyMod.CtrlCmd | KeyCode.Slash,
    command: TOGGLE_COMMENT,
    when: 'editorTextFocus && editorLangId == python',
  });
}
