import { parse } from 'jsonc-parser';
import { applyJobEdits } from '../../shared/job/edit';
import { inferJob } from '../../shared/job/infer';
import type { Job } from '../../shared/job/schema';
import { editDocument, getDocument } from '../documents/store';
import type { Reflection } from '../job/store';

/** A job that a quick fix began, to hold a define or an option, gets its launch once it builds. */
export function addFirstLaunch({
  jobPath,
  kernels,
  previous,
  device,
  sourceText,
}: Reflection): void {
  const document = getDocument(jobPath);
  if (!document || document.onDisk || previous || !device) return;
  const job = Object(parse(document.text)) as Partial<Job>;
  if (job.steps?.length !== 0 || job.buffers || !job.sources) return;
  const { params, buffers, steps } = inferJob({
    sources: job.sources,
    sourceText,
    kernel: kernels[0]!,
    device,
  });
  const edits = Object.entries({ params: { ...params, ...job.params }, buffers, steps });
  editDocument(
    jobPath,
    applyJobEdits(
      document.text,
      edits.map(([key, value]) => ({ path: [key], value })),
    ),
  );
}
