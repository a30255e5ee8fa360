import { chooseStrings, nameOf, objectionTo } from '../../shared/embedded/choose';
import { sourceName, splitSourceName } from '../../shared/embedded/names';
import { stringAt } from '../../shared/embedded/places';
import { stringsIn } from '../../shared/embedded/strings';
import { isSingleLaunch, kernelsLaunched } from '../../shared/job/launches';
import { directoryOf, resolvePath } from '../../shared/paths';
import { fail, ProblemError } from '../../shared/problem';
import { getDocument } from '../documents/store';
import { activeJob } from '../job/active';
import { currentJob, editJob, relativeToJob } from './document';

/** Moves the job to the string that has a kernel at a place of a host file. False if it need not. */
export function chooseString(kernel: string, path: string, offset: number): boolean {
  const text = getDocument(path)?.text ?? '';
  const host = { path, text, strings: stringsIn(path, text) ?? [] };
  const { string } = stringAt(host.strings, offset) ?? {};
  const document = activeJob();
  if (!string || !document) return false;

  const job = currentJob();
  const entries = job.sources.flatMap((source, index) => {
    if (resolvePath(directoryOf(document.path), splitSourceName(source).file) !== path) return [];
    try {
      return { index, strings: chooseStrings(host, { source, kernels: kernelsLaunched(job) }) };
    } catch (error) {
      // It names a string that has gone.
      if (error instanceof ProblemError) return { index, strings: [] };
      throw error;
    }
  });
  if (!entries.length || entries.some(({ strings }) => strings.includes(string))) return false;

  const objection = objectionTo(host, string, { source: path });
  if (objection) fail('input', [objection.message, ...(objection.hints ?? [])].join(' '));
  if (job.steps.length && !isSingleLaunch(job)) {
    fail('input', `The job does not build the string that has ${kernel}. Add it to its sources.`);
  }
  const name =
    nameOf(host.strings, string) ??
    fail('input', `Several strings define ${kernel}. Give each a variable of its own.`);
  const isPreamble = ({ strings }: (typeof entries)[number]) => strings[0]?.isProgram === false;
  const index = entries.find((entry) => !isPreamble(entry))?.index ?? job.sources.length;
  editJob({ path: ['sources', index], value: sourceName(relativeToJob(path), name) });
  return true;
}
