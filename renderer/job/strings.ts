import { parse } from 'jsonc-parser';
import { chooseStrings, nameOf, programsIn } from '../../shared/embedded/choose';
import { hostLanguageOf, sourceName, splitSourceName } from '../../shared/embedded/names';
import { holdsKernelString, stringsIn } from '../../shared/embedded/strings';
import { kernelsLaunched } from '../../shared/job/launches';
import { jobSchema } from '../../shared/job/schema';
import { directoryOf, relativePath } from '../../shared/paths';
import { ProblemError } from '../../shared/problem';
import { getDocument, type TextDocument } from '../documents/store';
import { outlineOf } from './outline';

/** Its name is a host program's, and one of its strings has a kernel. */
export const isHostWithKernel = (path: string): boolean =>
  !!hostLanguageOf(path) && holdsKernelString(path, getDocument(path)?.text ?? '');

/** The OpenCL C that a job takes from one of its files, and the name for a new job to give it. */
export function codeOf(job: TextDocument, path: string, text: string) {
  const file = relativePath(directoryOf(job.path), path);
  const strings = stringsIn(path, text);
  if (!strings) return { source: file, text };
  const named = outlineOf(job).entries.filter((entry) => splitSourceName(entry).file === path);
  const kernels = kernelsLaunched(jobSchema.safeParse(parse(job.text)).data ?? { steps: [] });
  try {
    const chosen = (named.length ? named : [path]).flatMap((source) =>
      chooseStrings({ path, text, strings }, { source, kernels }),
    );
    const name = programsIn(strings).length > 1 ? nameOf(strings, chosen[0]!) : undefined;
    return { source: sourceName(file, name), text: chosen.map(({ text }) => text).join('\n') };
  } catch (error) {
    // The build reports it.
    if (error instanceof ProblemError) return { source: file, text: '' };
    throw error;
  }
}
