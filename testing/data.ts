import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect } from 'vitest';
import { chunksOf } from '../engine/data/chunks';
import { readFile, writeFile } from '../engine/data/formats';
import { formatOf } from '../shared/data/formats';
import type { FileOptions } from '../shared/job/schema';
import { problem, ProblemError, type Problem } from '../shared/problem';
import { volumeOf } from '../shared/sizes';
import { BUILTIN_TYPES } from '../shared/types/builtin';
import { lanesOf } from '../shared/types/lanes';
import type { ClType } from '../shared/types/model';
import { SCALARS, type ScalarValue } from '../shared/types/scalars';
import { makeFolder, writeFiles } from './folders';

const builtin = (name: string) => BUILTIN_TYPES.get(name)!;

/** `struct { char tag; float3 pos; double mass; }`, with padding in three places. */
export const BODY: ClType = {
  kind: 'struct',
  name: 'Body',
  size: 48,
  align: 16,
  fields: [
    { name: 'tag', offset: 0, type: builtin('char') },
    { name: 'pos', offset: 16, type: builtin('float3') },
    { name: 'mass', offset: 32, type: builtin('double') },
  ],
};

export const bufferOf = (type: string | ClType, ...shape: number[]) => ({
  name: 'b',
  type: typeof type === 'string' ? builtin(type) : type,
  shape,
  length: volumeOf(shape),
});
type TestBuffer = ReturnType<typeof bufferOf>;

/** The data formats without a driver, on files in one folder. Values are scalars in their order. */
export function useDataFolder() {
  const folder = makeFolder();
  const path = (name: string) => join(folder, name);
  const warned: Problem[] = [];
  afterEach(() => expect(warned.splice(0), 'warnings that the test did not expect').toEqual([]));

  function load(name: string, buffer: TestBuffer, options: FileOptions = {}): ScalarValue[] {
    const produce = readFile(path(name), buffer, {
      ...options,
      path: [],
      warn: (message, details) => warned.push(problem('input', message, details)),
      resize: (shape) => [{ path: ['length'], value: volumeOf(shape) }],
    });
    const lanes = lanesOf(buffer.type);
    const values = [];
    for (const chunk of chunksOf(buffer)) {
      produce(chunk);
      for (let at = 0; at < chunk.view.byteLength; at += buffer.type.size) {
        for (const { scalar, offset } of lanes)
          values.push(SCALARS[scalar].read(chunk.view, at + offset));
      }
    }
    return values;
  }

  function save(name: string, buffer: TestBuffer, values: readonly ScalarValue[]) {
    const lanes = lanesOf(buffer.type);
    function* chunks() {
      for (const chunk of chunksOf(buffer)) {
        let next = chunk.first * lanes.length;
        for (let at = 0; at < chunk.view.byteLength; at += buffer.type.size) {
          for (const { scalar, offset } of lanes)
            SCALARS[scalar].write(chunk.view, at + offset, values[next++]!);
        }
        yield chunk;
      }
    }
    return writeFile(path(name), formatOf(name), { ...buffer, chunks });
  }

  /** Writes a file, and gives its name. */
  function put(name: string, contents: string | Uint8Array): string {
    writeFiles(folder, { [name]: contents });
    return name;
  }

  /** The refusal of a file or else its one warning, and the options that each fix would set. */
  function objection(...args: Parameters<typeof load>) {
    let found: Problem;
    try {
      load(...args);
      expect(warned).toHaveLength(1);
      found = { ...warned.pop()!, severity: 'warning' };
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      [found] = error.problems;
    }
    const choices = (found.fixes ?? []).map(({ job }) =>
      Object.fromEntries(job!.map(({ path, value }) => [path.join('.'), value])),
    );
    return { ...found, choices };
  }

  return {
    folder,
    path,
    load,
    objection,
    save,
    put,
    bytes: (name: string) => readFileSync(path(name)),
  };
}
