import { parseJob } from '../../shared/job/parse';
import { preview } from '../job-names/preview';
import { scopeOfJob } from '../job-names/scope';

/** A job's params with their values, where those are known. None while its text is not a job. */
export function paramsOf(text = '', path = ''): Readonly<Record<string, number>> {
  const params: Record<string, number> = {};
  preview(() => {
    const scope = scopeOfJob(parseJob(text, path).job);
    for (const name of scope.names())
      preview(() => void (params[name] = scope.value(name) as number));
    return undefined;
  });
  return params;
}
