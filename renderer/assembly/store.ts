import { create } from 'zustand';
import { withSuffix } from '../../shared/paths';
import { fail, isError } from '../../shared/problem';
import { call } from '../ipc';
import { useJob } from '../job/store';
import { freshBuild } from '../tasks/build';
import { createTask } from '../tasks/create';
import { jobRequest } from '../tasks/request';

export const useChoice = create<{
  /** The GPU to compile for, in place of the device. */
  readonly target?: string;
  readonly kernel?: string;
  /** The title of a listing. */
  readonly form?: string;
}>(() => ({}));

export const [useAssembly, refreshAssembly] = createTask('assembly.build', {
  // The last assembly stays while the source does not build, beside the reason.
  keep: (report, earlier) =>
    report.assembly || !earlier || earlier.target !== report.target
      ? report
      : { ...earlier, problems: report.problems },
});

export async function saveBinary(): Promise<void> {
  await freshBuild();
  const request = { ...jobRequest(), target: useChoice.getState().target };
  const { assembly, problems } = await call('assembly.build', request);
  if (!assembly) fail('build', `There is no binary to save: ${problems.find(isError)?.message}`);
  const source = useJob.getState().sourcePath ?? request.file;
  const suggested = withSuffix(source, `.${assembly.extension}`);
  await call('assembly.save', { suggested, binary: new Uint8Array(assembly.binary) });
}
