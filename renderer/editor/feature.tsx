import type { Feature } from '../feature';
import { updateMenu } from '../workbench/commands';
import { commands, editorActions } from './commands';
import { addCommentCommand } from './comment';
import { keepCursors } from './cursors';
import { EditorGroup } from './EditorGroup';
import { useEditor } from './instance';
import { registerLanguages } from './languages';
import { followProblems } from './markers';
import { mirrorDocuments } from './models';
import { EDITOR_SETTINGS, useEditorSettings } from './settings';
import { followColorScheme } from './theme';

function CursorStatus() {
  const cursor = useEditor((state) => state.cursor);
  if (!cursor) return null;
  return (
    <span className="status-item end">
      Line {cursor.line}, column {cursor.column}
    </span>
  );
}

export const feature: Feature = {
  order: 35,
  editor: EditorGroup,
  status: CursorStatus,
  settings: [EDITOR_SETTINGS],
  commands,
  changingCommands: editorActions,
  start() {
    registerLanguages();
    followColorScheme();
    mirrorDocuments();
    followProblems();
    keepCursors();
    addCommentCommand();
    useEditorSettings.subscribe(updateMenu);
  },
};
