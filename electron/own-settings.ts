import * as z from 'zod';

/** The slices that the main process writes. The page must not: one says what it may reach. */
export const GRANTS = {
  name: 'grants',
  version: 1,
  schema: z.object({ files: z.array(z.string()), folders: z.array(z.string()) }),
};

export const WINDOW = {
  name: 'window',
  version: 1,
  schema: z.object({
    bounds: z.object({ x: z.int(), y: z.int(), width: z.int().min(1), height: z.int().min(1) }),
    maximized: z.boolean(),
  }),
};

export const isOwnSlice = (name: string): boolean => [GRANTS.name, WINDOW.name].includes(name);
