import * as z from 'zod';

/** What one settings file holds. */
export const storedSchema = z.object({ version: z.int().positive(), value: z.unknown() });
export type Stored = z.infer<typeof storedSchema>;

/** One feature's stored value. */
export interface Slice<Schema extends z.ZodType> {
  /** Its file is `settings/NAME.json` in the user-data folder. */
  readonly name: string;
  readonly version: number;
  readonly schema: Schema;
  /** Brings the value of an earlier version up to date. */
  readonly migrate?: (value: unknown, version: number) => unknown;
}

/** `undefined` for a value that breaks the schema, or that a later version wrote. */
export function valueOf<Schema extends z.ZodType>(
  { version, schema, migrate }: Slice<Schema>,
  stored: Stored,
): z.output<Schema> | undefined {
  if (stored.version === version) return schema.safeParse(stored.value).data;
  try {
    return stored.version < version
      ? schema.parse(migrate?.(stored.value, stored.version))
      : undefined;
  } catch {
    return undefined;
  }
}

export interface LoadedSettings {
  /** By name. */
  readonly slices: Readonly<Record<string, Stored>>;
  /** Where the files that could not be read are now. */
  readonly setAside: readonly string[];
}

/** The programs and folders in use, which the environment decides. */
export interface Places {
  /** Its path, or why there is none. */
  readonly clang: string;
  readonly oclgrind?: string;
  readonly ssh: string;
  /** The drivers' libraries. Only Linux lists them. */
  readonly drivers: readonly string[];
  readonly userData: string;
  readonly data: string;
}
