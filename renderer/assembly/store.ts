import { create } from 'zustand';
import type { AssemblyReport } from '../../shared/assembly/model';
import { withSuffix } from '../../shared/paths';
import { fail, problemsOf } from '../../shared/problem';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { freshReflection } from '../tasks/build';
import { jobRequest } from '../tasks/request';
import { useJob } from '../job/store';

interface AssemblyState {
  readonly jobPath?: string;
  /** The job's last report with assembly in it, kept while the source does not build. */
  readonly shown?: AssemblyReport;
  /** Why the last attempt gave none. */
  readonly failure?: string;
  readonly loading: boolean;
}

export const useAssembly = create<AssemblyState>(() => ({ loading: false }));

let controller: AbortController | undefined;

export async function refreshAssembly(): Promise<void> {
  controller?.abort();
  const { signal } = (controller = new AbortController());
  const { jobPath } = useJob.getState();
  if (jobPath !== useAssembly.getState().jobPath) {
    useAssembly.setState({ jobPath, shown: undefined, failure: undefined });
  }
  useAssembly.setState({ loading: !!activeJob() });
  if (!activeJob()) return;
  const report = await call('assembly.build', jobRequest(), { signal }).catch(
    (error): AssemblyReport => ({ status: 'failed', problems: problemsOf(error) }),
  );
  if (signal.aborted) return;
  const failure = report.problems.find(({ severity }) => severity === 'error')?.message;
  useAssembly.setState({ loading: false, failure, ...(report.assembly && { shown: report }) });
}

export async function saveBinary(): Promise<void> {
  await freshReflection();
  const request = jobRequest();
  const { assembly, problems } = await call('assembly.build', request);
  if (!assembly) fail('build', `There is no binary to save: ${problems[0]?.message}`);
  const source = useJob.getState().sourcePath ?? request.file;
  const suggested = withSuffix(source, `.${assembly.extension}`);
  await call('assembly.save', { suggested, binary: new Uint8Array(assembly.binary) });
}
