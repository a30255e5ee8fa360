import { dirname } from 'node:path';
import type { DataDescription } from '../../../../shared/data/model';
import type {
  ColumnUse,
  DataSample,
  PreviewRequest,
  Trial,
  TrialRequest,
} from '../../../../shared/data/preview';
import { evaluate } from '../../../../shared/expression/compile';
import { scopeOf } from '../../../../shared/expression/scope';
import { paramScope } from '../../../../shared/job/params';
import { ProblemError, unlessRefused, type Problem } from '../../../../shared/problem';
import { TOLERANCES } from '../../../../shared/results/comparison';
import { volumeOf } from '../../../../shared/sizes';
import { describeImage } from '../../../../shared/types/image';
import { chunksOf } from '../../../data/chunks';
import { InputFile } from '../../../data/files';
import { describeReading, sampleFile } from '../../../data/formats';
import { checkPresent } from '../../../data/missing';
import { padded } from '../../../data/raw-records';
import { gridOf } from '../../../data/records-sample';
import { compileContents } from '../../../worker/job/contents';
import { siteOf } from '../site';

/** Tells each further percent of itself that is read. */
class FollowedFile extends InputFile {
  private percent = 0;

  constructor(
    path: string,
    private readonly report: (percent: number) => void,
  ) {
    super(path);
  }

  override bytes(position: number, most: number): Buffer {
    const percent = Math.floor((100 * position) / this.size);
    if (percent > this.percent) this.report((this.percent = percent));
    return super.bytes(position, most);
  }
}

function open(request: PreviewRequest, report: (percent: number) => void = () => {}) {
  const { spec, name, dataPath } = siteOf(request);
  const { path } = request;
  checkPresent(dirname(request.file), name, [...path, 'file']);
  return { file: new FollowedFile(dataPath, report), reading: { ...spec, path, warn() {} } };
}

export function sampleData(request: PreviewRequest): DataSample {
  const { file, reading } = open(request);
  return sampleFile(file, request.buffer, reading, request.type);
}

export function measureData(
  request: PreviewRequest,
  report: (percent: number) => void,
): DataDescription {
  const { file, reading } = open(request, report);
  return describeReading(file, request.buffer, reading, request.type);
}

/** Reads the whole file through the function that a run reads it through. */
export function tryData(request: TrialRequest): Trial {
  const { job, spec, dataPath } = siteOf(request);
  const { path, buffer: name, type, shape } = request;
  const declared = job.buffers![name]!;
  const length = volumeOf(shape);
  const warnings: Problem[] = [];
  let uses: readonly ColumnUse[] | undefined;
  const site = {
    path,
    warnings,
    job: path[0] === 'buffers' ? job : undefined,
    // A tolerance that only a run can work out is taken for one above zero.
    rounded: TOLERANCES.some(
      (key) => unlessRefused(() => evaluate(spec[key] ?? 0, paramScope(job))) !== 0,
    ),
    onColumns: (found: readonly ColumnUse[]) => (uses = found),
  };
  try {
    const image = declared.image && describeImage(declared.image, type, shape);
    const byteLength = length * type.size;
    const buffer = { name, path, spec: declared, type, shape, length, byteLength, image };
    const produce = compileContents(buffer, { ...spec, file: dataPath }, scopeOf({}), site);
    for (const chunk of chunksOf(buffer)) produce(chunk);
    const read = (view: DataView, first: number) =>
      produce({ first, count: view.byteLength / type.size, view });
    return {
      problems: warnings,
      uses,
      elements: gridOf({ file: name, shape, ...padded(type), read }),
    };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { problems: [...error.problems, ...warnings], uses };
  }
}
