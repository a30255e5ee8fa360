import { isTable } from '../../../shared/data/formats';
import type { DataDescription } from '../../../shared/data/model';
import { shapeIn, withChosenFields } from '../../../shared/data/shape';
import { reshape } from '../../../shared/job/reshape';
import type { BufferSpec, Job } from '../../../shared/job/schema';
import type { JobEdit } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import { builtinType } from '../../../shared/types/builtin';
import { sumOverLanes } from '../../../shared/types/lanes';
import type { ClType } from '../../../shared/types/model';
import { SCALARS } from '../../../shared/types/scalars';
import { usesOf } from './rename';

/** Scalars take a picture's channels on a last axis, where the job has one or asks for colours. */
function channelAxis({ shape, image, init }: BufferSpec, element: ClType): number[] {
  if (element.kind !== 'scalar' || image) return [];
  if (init?.channels === 'rgb' || init?.channels === 'rgba') return [init.channels.length];
  return shape.length === 3 && Number(shape[2]) <= 4 ? [Number(shape[2])] : [];
}

/** Fits a buffer to the file that it reads. One that is in use keeps its type, to which the file is converted. */
export function fitToFile(job: Job, name: string, file: DataDescription, type?: ClType): JobEdit[] {
  const buffer = job.buffers![name]!;
  const chosen = buffer.init?.columns?.length;
  const unused = !usesOf(job, 'buffer', name).length;
  const adopted =
    unused && !chosen && !isTable(file.format) && file.format !== 'raw'
      ? builtinType(file.type ?? '')
      : undefined;
  const element = adopted ?? type;
  // Raw bytes may have an element's padding or lack it. The reader offers each size that is possible.
  const isPadded =
    element && sumOverLanes(element, (scalar) => SCALARS[scalar].size) < element.size;
  if (file.format === 'raw' && !file.type && isPadded) return [];
  const plane = element && shapeIn(withChosenFields(file, chosen), element);
  // A list stays one, so that the reader asks which column is meant.
  const isList = !unused && element?.kind === 'scalar' && buffer.shape.length === 1;
  const flat = isList && (file.columns || file.columnNumbers?.length === 2);
  const shape =
    plane &&
    (file.picture ? [...plane, ...channelAxis(buffer, element)] : flat ? [volumeOf(plane)] : plane);
  return [
    ...(adopted ? [{ path: ['buffers', name, 'type'], value: adopted.name }] : []),
    ...(!shape || shape.includes(0)
      ? []
      : unused
        ? [{ path: ['buffers', name, 'shape'], value: shape }]
        : reshape(job, name, shape)),
  ];
}
