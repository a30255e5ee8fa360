import { CL } from '../../../../native-bridge';
import type { BufferLayout, DataFile } from '../../../../shared/export';
import { scopeOf } from '../../../../shared/expression/scope';
import { volumeOf } from '../../../../shared/sizes';
import { chunksOf } from '../../../data/chunks';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import { compileExpectations } from '../../../worker/expect/expect';
import { referenceSteps, withReference } from '../../../worker/expect/reference';
import { compileContents } from '../../../worker/job/contents';
import { imageFlags } from '../../../worker/job/image';

/** Checks a job as a run would, and launches none of its kernels. */
export function layOutJob(request: ExecuteRequest) {
  using execution = new Execution(request);
  const { expect = {} } = execution.request.job;
  compileExpectations(expect, execution);
  for (const [name, { reference }] of Object.entries(expect)) {
    if (!reference) continue;
    withReference(referenceSteps(reference, execution), execution, ['expect', name, 'reference']);
  }
  const layouts = execution.buffers.slots.map(({ name, type, image, svm }) => {
    const readOnly = image && imageFlags(execution.built.runtime, image) === CL.MEM_READ_ONLY;
    return [name, { type, image, readOnly, svm } satisfies BufferLayout] as const;
  });
  return { buffers: Object.fromEntries(layouts), problems: execution.warnings };
}

/** Sends contents as the device holds them, a piece at a time. */
export function convertData(
  { spec, path, rounded, ...buffer }: DataFile,
  send: (bytes: Uint8Array) => void,
): void {
  const length = volumeOf(buffer.shape);
  const declared = {
    ...buffer,
    path,
    length,
    byteLength: length * buffer.type.size,
    spec: { type: buffer.type.name, shape: [...buffer.shape] },
  };
  const produce = compileContents(declared, spec, scopeOf({}), { path, rounded });
  for (const chunk of chunksOf(declared)) {
    produce(chunk);
    send(new Uint8Array(chunk.view.buffer, 0, chunk.view.byteLength));
  }
}
