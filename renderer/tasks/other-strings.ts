import { stringsIn } from '../../shared/embedded/strings';
import { getDocument, useDocuments } from '../documents/store';
import { callTask } from '../ipc';
import { activeJob, sourcesOf } from '../job/active';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { setProblems } from '../problems/store';
import { jobRequest } from './request';

const hasSeveral = (path: string) =>
  (stringsIn(path, getDocument(path)?.text ?? '')?.length ?? 0) > 1;

/** After each build, the diagnostics of a host file's other strings. No run waits for them. */
export function inspectOtherStrings(): void {
  let controller = new AbortController();
  useJob.subscribe((now, before) => {
    if (now.buildCount === before.buildCount && now.jobPath === before.jobPath) return;
    controller.abort();
    const { signal } = (controller = new AbortController());
    const job = activeJob();
    if (!job || now.jobPath !== before.jobPath || !sourcesOf(job).some(hasSeveral)) {
      return setProblems('strings', []);
    }
    const request = jobRequest();
    const texts = Object.fromEntries(
      sourcesOf(job).map((path) => [path, request.texts![path] ?? '']),
    );
    void callTask('strings.inspect', request, { signal }).then(({ problems }) => {
      if (!signal.aborted && !editedSince(texts, useDocuments.getState())) {
        setProblems('strings', problems);
      }
    });
  });
}
