import { wrap, type Remote } from 'comlink';
import type { ProgramFiles, Query, Source } from '../../shared/language/model';
import { useDevices } from '../devices/store';
import { getDocument } from '../documents/store';
import { pathOf } from '../editor/models';
import type { editor, IPosition } from '../editor/monaco';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { jobRequest } from '../tasks/request';
import { useJob } from '../job/store';
import type { languageService } from './analysis/service';

let remote: Remote<typeof languageService> | undefined;

/** In a worker, so that neither its tables nor the parsing of a long file hold up the page. */
export const service = (): Remote<typeof languageService> =>
  (remote ??= wrap<typeof languageService>(new Worker('language.worker.js')));

export const sourceOf = (model: editor.ITextModel): Source => ({
  path: pathOf(model.uri),
  text: model.getValue(),
});

let known: { readonly key: unknown[]; readonly program: Promise<ProgramFiles> } | undefined;

/** Asked again after each build, which follows every change that could matter. */
export function activeProgram(): Promise<ProgramFiles> | undefined {
  const { jobPath, build } = useJob.getState();
  if (!activeJob()) return undefined;
  if (!known || known.key[0] !== jobPath || known.key[1] !== build) {
    const program = call('language.program', jobRequest()).catch(() => ({ files: [], macros: '' }));
    known = { key: [jobPath, build], program };
  }
  return known.program;
}

export async function queryAt(model: editor.ITextModel, position: IPosition): Promise<Query> {
  const here = { ...sourceOf(model), offset: model.getOffsetAt(position) };
  const { files = [], macros = '' } = (await activeProgram()) ?? {};
  const others = files
    .filter(({ path }) => path !== here.path)
    .map(({ path, text = '' }) => ({ path, text: getDocument(path)?.text ?? text }));
  const { listing, pickedKey } = useDevices.getState();
  const device = listing?.devices.find(({ key }) => key === pickedKey) ?? useJob.getState().device;
  return { ...here, device, others: [...others, { path: '', text: macros }] };
}
