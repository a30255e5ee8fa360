import * as z from 'zod';
import { benchSettingsSchema } from '../../shared/bench/model';
import { jobRequestSchema } from '../../shared/task';
import { tuneRequestSchema } from '../../shared/tune/model';

const paths = z.array(z.string());
const slice = <Shape extends z.ZodRawShape>(name: string, shape: Shape) => ({
  name,
  version: 1,
  schema: z.object(shape),
});

const halfId = z.enum(['a', 'b']);
const half = z.object({
  id: halfId,
  tabs: paths,
  active: z.string().optional(),
  pages: z.array(z.string()),
  page: z.string().optional(),
});

export const TABS = {
  ...slice('tabs', {
    halves: z
      .array(half)
      .max(2)
      .refine(([first, second]) => !second || first!.id !== second.id),
    focused: halfId,
    direction: z.enum(['right', 'down']),
  }),
  version: 2,
  /** Version 1 had the tabs of an editor that did not split. */
  migrate: (tabs: unknown) => ({
    halves: [{ ...Object(tabs), id: 'a' }],
    focused: 'a',
    direction: 'right',
  }),
};

/** The open job files, which need not have tabs, and the one that Run takes. */
export const JOBS = slice('jobs', {
  open: paths,
  active: z.string().optional(),
  /** The job that each source or header was last shown with. */
  chosen: z.record(z.string(), z.string()).optional(),
});

export const EDITOR = slice('editor', {
  wordWrap: z.boolean().default(false),
  fontSize: z.int().min(8).max(32).default(13),
  /** For a file whose own indentation does not tell. */
  tabSize: z.int().min(1).max(8).default(2),
  insertSpaces: z.boolean().default(true),
  lineNumbers: z.boolean().default(true),
  showWhitespace: z.boolean().default(false),
  minimap: z.boolean().default(false),
});

/** `savedText` tells, at the next start, whether the file changed in the meantime. */
export const DRAFTS = slice('drafts', {
  documents: z.array(
    z.object({ path: z.string(), text: z.string(), savedText: z.string(), onDisk: z.boolean() }),
  ),
});

export const CURSORS = slice('cursors', {
  cursors: z.record(z.string(), z.object({ line: z.int().min(1), column: z.int().min(1) })),
});

export const BREAKPOINTS = slice('breakpoints', {
  breakpoints: z.array(
    z.object({ file: z.string(), line: z.int().min(1), condition: z.string().optional() }),
  ),
});

export const FOLDER = slice('folder', { root: z.string().optional(), expanded: paths });

export const RECENT = slice('recent', {
  entries: z.array(z.object({ path: z.string(), folder: z.boolean() })),
});

const dock = z.enum(['side', 'left', 'right']);
const layoutName = z.enum(['write', 'debug', 'measure']);
const arrangement = z.object({
  /** By panel, where it is not in its usual dock. `null` for one that was closed. */
  moved: z.record(z.string(), dock.nullable()),
  front: z.partialRecord(dock, z.string()),
  sidebar: z.string().nullable().optional(),
  panelsHidden: z.boolean().optional(),
  sideHidden: z.boolean().optional(),
});

/** Version 1 had one layout, with `left` and `right` in front below the source. It is Writing now. */
function fromOneLayout(value: unknown) {
  const { left, right, sidebar, panelsHidden, inspectorHidden, ...rest } = value as Record<
    string,
    string
  >;
  const shown = Object.entries({ left, right }).filter(([, id]) => id !== undefined);
  const front = Object.fromEntries(shown);
  const moved = Object.fromEntries(shown.map(([place, id]) => [id, place]));
  const write = { moved, front, sidebar, panelsHidden, sideHidden: inspectorHidden };
  return { ...rest, current: 'write', followsTasks: true, layouts: { write } };
}

export const LAYOUT = {
  ...slice('layout', {
    current: layoutName,
    followsTasks: z.boolean(),
    layouts: z.partialRecord(layoutName, arrangement),
    maximized: dock.optional(),
    /** For each set of panes, their shares in percent, as JSON. */
    sizes: z.record(z.string(), z.string()),
  }),
  version: 2,
  migrate: fromOneLayout,
};

export const BENCH = slice('bench', benchSettingsSchema.shape);

export const TUNE = slice(
  'tune',
  tuneRequestSchema.pick({
    strategy: true,
    seed: true,
    trials: true,
    seconds: true,
    allHosts: true,
  }).shape,
);

/** The ticked devices, with the reference first. */
export const COMPARE = slice('compare', { keys: z.array(z.string()).optional() });

/** The fields as they were typed, and the folder of the `last` capture. */
export const CAPTURE = slice('capture', {
  ...{ command: z.string(), folder: z.string(), environment: z.string() },
  ...{ kernel: z.string(), launch: z.string(), data: z.boolean(), fromSource: z.boolean() },
  saveIn: z.string().optional(),
  last: z.string().optional(),
});

export const DEVICE = slice('device', { pickedKey: z.string().optional() });

/** `connect` is whether it is switched on, and `srun` has the options of a Slurm host. */
export const HOSTS = slice('hosts', {
  hosts: z.array(z.object({ name: z.string(), connect: z.boolean(), srun: z.string().optional() })),
});

export const RUN = slice('run', {
  timeout: jobRequestSchema.shape.timeout.unwrap(),
  guards: z.boolean().optional(),
});

export const LANGUAGE = slice('language', { runOnSave: z.boolean() });
