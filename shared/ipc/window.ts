import * as z from 'zod';

export const MENUS = ['File', 'Edit', 'View', 'Go', 'Run', 'Help'] as const;
export type MenuName = (typeof MENUS)[number];

export const menuEntrySchema = z.strictObject({
  id: z.string(),
  title: z.string(),
  menu: z.enum(MENUS),
  /** Sections come in this order, with a line between them. */
  section: z.number(),
  submenu: z.string().optional(),
  key: z.string().optional(),
  /** The page does not act on `key` itself. */
  local: z.boolean().optional(),
  checked: z.boolean().optional(),
});
export type MenuEntry = z.infer<typeof menuEntrySchema>;

export const THEMES = ['system', 'light', 'dark'] as const;
export const ZOOM_STEPS = { least: -4, most: 8 };

export const appearanceSchema = z.object({
  theme: z.enum(THEMES),
  /** In steps of about 10%. */
  zoom: z.int().min(ZOOM_STEPS.least).max(ZOOM_STEPS.most),
});
export type Appearance = z.infer<typeof appearanceSchema>;

export const APPEARANCE = { name: 'appearance', version: 1, schema: appearanceSchema };
