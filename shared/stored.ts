import type * as z from 'zod';
import { fail, formatPath, type JobPath, messageOf } from './problem';

export interface StoredFormat<Value> {
  /** `a baseline` */
  readonly what: string;
  /** The newest that can be read. */
  readonly version: number;
  readonly schema: z.ZodType<Value>;
}

/** Reads a JSON file that the product wrote, or says whether it is damaged or too new. */
export function readStored<Value>(text: string, file: string, format: StoredFormat<Value>): Value {
  const refuse = (why: string) =>
    fail('input', `${file} is damaged, or not ${format.what}: ${why}`);
  let data: { version?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    return refuse(text.trim() ? `${messageOf(error)}.` : 'it is empty.');
  }
  if (typeof data?.version === 'number' && data.version > format.version) {
    const versions = `its format is version ${data.version}, and this one reads ${format.version}`;
    fail('input', `${file} is from a newer CL Workbench: ${versions}.`);
  }
  const { data: value, error } = format.schema.safeParse(data);
  if (!error) return value;
  const { path, message } = error.issues[0]!;
  return refuse(`${path.length ? `at ${formatPath(path as JobPath)}, ` : ''}${message}.`);
}
