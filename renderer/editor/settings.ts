import type * as z from 'zod';
import type { SettingGroup } from '../feature';
import { createPersisted } from '../workbench/persist';
import { numberSetting, tickSetting } from '../workbench/settings';
import { EDITOR } from '../workbench/slices';

export type EditorSettings = z.output<typeof EDITOR.schema>;

export const EDITOR_DEFAULTS: EditorSettings = EDITOR.schema.parse({});

/** The editors follow each change at once. `EDITOR` has the values that each may take. */
export const useEditorSettings = createPersisted(EDITOR, EDITOR_DEFAULTS);

const tick = (key: keyof EditorSettings, title: string, about: string) =>
  tickSetting(useEditorSettings, key, { title, about });

export const EDITOR_SETTINGS: SettingGroup = {
  title: 'Editor',
  topic: 'editor.md',
  settings: [
    numberSetting(useEditorSettings, 'fontSize', {
      title: 'Font size',
      about: 'The size of the text in the editor.',
      unit: 'px',
      schema: EDITOR.schema.shape.fontSize,
      rule: 'The font size is a whole number from 8 to 32.',
    }),
    tick('wordWrap', 'Word wrap', 'A line that is too long for the editor goes on below.'),
    numberSetting(useEditorSettings, 'tabSize', {
      title: 'Tab size',
      about: 'The columns of one indent. A file that is already indented keeps its own.',
      schema: EDITOR.schema.shape.tabSize,
      rule: 'The tab size is a whole number from 1 to 8.',
    }),
    tick(
      'insertSpaces',
      'Indent with spaces',
      'Tab types spaces, unless the file is indented with tabs.',
    ),
    tick('lineNumbers', 'Line numbers', "Shows each line's number in the margin."),
    tick('showWhitespace', 'Show whitespace', 'Draws spaces as dots, and tabs as arrows.'),
    tick('minimap', 'Minimap', 'Shows a small picture of the whole file beside the scroll bar.'),
  ],
};
