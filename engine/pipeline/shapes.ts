import { resolve } from 'node:path';
import type { DataDescription } from '../../shared/data/model';
import { shapeFromFile } from '../../shared/data/shape';
import type { BufferSpec, Job } from '../../shared/job/schema';
import { sizesAsked, type Shapes } from '../../shared/job/shapes';
import { at, fail, type JobPath } from '../../shared/problem';
import { InputFile } from '../data/files';
import { describeFile, describeReading } from '../data/formats';
import { checkPresent } from '../data/missing';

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
  checkPresent(folder, init!.file!, [...path, 'file']);
  const file = new InputFile(resolve(folder, init!.file!));
  const found = remembered(file, [name, init], () =>
    describeReading(file, name, { ...init, path, warn() {} }),
  );
  return shapeFromFile(found, name, type, init!.columns?.length);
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
