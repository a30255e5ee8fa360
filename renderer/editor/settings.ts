import type * as z from 'zod';
import { createPersisted } from '../workbench/persist';
import { EDITOR } from '../workbench/slices';

export type EditorSettings = z.output<typeof EDITOR.schema>;

export const EDITOR_DEFAULTS: EditorSettings = EDITOR.schema.parse({});

/** The editors follow each change at once. `EDITOR` has the values that each may take. */
export const useEditorSettings = createPersisted(EDITOR, EDITOR_DEFAULTS);
