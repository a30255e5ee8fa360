import { resolveParams } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';

/** A job's params with their values. None while its text is not a job. */
export function paramsOf(text = '', path = ''): Readonly<Record<string, number>> {
  try {
    return resolveParams(parseJob(text, path).job);
  } catch {
    return {};
  }
}
