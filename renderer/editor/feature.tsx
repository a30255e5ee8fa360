import type { Feature } from '../feature';
import { EditorGroup } from './EditorGroup';
import { useEditor } from './instance';
import { registerLanguages } from './languages';
import { followProblems } from './markers';
import { mirrorDocuments } from './models';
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
  commands: [
    {
      id: 'editor.focus',
      title: 'Go to the Editor',
      key: 'Mod+1',
      run: () => useEditor.getState().instance?.focus(),
    },
  ],
  start() {
    registerLanguages();
    followColorScheme();
    mirrorDocuments();
    followProblems();
  },
};
