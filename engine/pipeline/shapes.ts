import { resolve } from 'node:path';
import type { DataDescription } from '../../shared/data/model';
import { shapeIn } from '../../shared/data/shape';
import type { BufferSpec, Job } from '../../shared/job/schema';
import { sizesAsked, type Shapes } from '../../shared/job/shapes';
import { at, fail, type JobPath } from '../../shared/problem';
import { builtinType } from '../../shared/types/builtin';
import { InputFile } from '../data/files';
import { describeFile, describeReading } from '../data/formats';

const KEPT = 64;

/** A table must be read to its end, and an editor loads its job at every change. */
const described = new Map<string, DataDescription>();

function remembered({ stamp }: InputFile, how: unknown, describe: () => DataDescription) {
  if (!stamp) return describe();
  const key = JSON.stringify([stamp, how]);
  const description = described.get(key) ?? describe();
  described.set(key, description);
  if (described.size > KEPT) described.delete(described.keys().next().value!);
  return description;
}

function shapeOfBuffer(name: string, { type, init }: BufferSpec, folder: string, path: JobPath) {
  const file = new InputFile(resolve(folder, init!.file!));
  const found = remembered(file, [name, init], () =>
    describeReading(file, name, { ...init, path, warn() {} }),
  );
  const isTable = found.format === 'csv' || found.format === 'tsv';
  const fields = !isTable && found.columns && init!.columns?.length;
  // Of records, only the chosen fields count.
  const chosen = fields
    ? { ...found, type: 'float', shape: [...found.shape!, ...(fields > 1 ? [fields] : [])] }
    : found;
  const element = builtinType(type);
  // Only a compiler knows the source's own types. One is taken for a row, a record or a number.
  const shape = element
    ? shapeIn(chosen, element)
    : isTable
      ? found.shape!.slice(0, 1)
      : found.shape;
  if (shape?.includes(0))
    fail('input', `${file.name} gives ${name} no elements, and a buffer can't be empty.`);
  const cause = element
    ? `it holds no whole number of ${type}`
    : `the size of ${type} is known only after a build`;
  return (
    shape ?? fail('input', `${file.name} can't give ${name} its shape: ${cause}. Give "shape".`)
  );
}

/** Reads the shapes that a job leaves to its data files. */
export function readShapes(job: Job, folder: string): Shapes {
  const ofBuffers = Object.entries(job.buffers ?? {}).flatMap(([name, spec]) => {
    const path = ['buffers', name, 'init'];
    return spec.shape.length
      ? []
      : [[name, at([...path, 'file'], () => shapeOfBuffer(name, spec, folder, path))]];
  });
  const quoted = new Set(
    sizesAsked(job).flatMap(({ subject }) => (subject.startsWith("'") ? subject : [])),
  );
  const ofFiles = [...quoted].map((subject) => {
    const file = new InputFile(resolve(folder, subject.slice(1, -1)));
    const { shape } = remembered(file, null, () => describeFile(file));
    const advice = 'Read it into a buffer that has no "shape", and take the size of that.';
    return [subject, shape ?? fail('input', `${file.name} has no shape of its own. ${advice}`)];
  });
  return Object.fromEntries([...ofBuffers, ...ofFiles]);
}
