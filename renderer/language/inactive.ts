import type { InactiveReport } from '../../shared/language/navigation';
import { useDocuments } from '../documents/store';
import { allModels, rangeOf } from '../editor/models';
import { editor, Range } from '../editor/monaco';
import { callTask } from '../ipc';
import { activeJob } from '../job/active';
import { editedSince, ownTexts } from '../job/edited';
import { useJob } from '../job/store';
import { jobRequest } from '../tasks/request';
import './inactive.css';

const DIMMED: editor.IModelDecorationOptions = {
  inlineClassName: 'inactive-code',
  stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
};

let found: InactiveReport['inactive'] = [];
/** The decorations of each model that has been drawn for what was found. They follow its edits. */
const drawn = new WeakMap<editor.ITextModel, { ids: string[]; of: typeof found }>();

function draw(): void {
  for (const [path, model] of allModels()) {
    const { ids = [], of } = drawn.get(model) ?? {};
    if (of === found) continue;
    const decorations = found
      .filter(({ file }) => file === path)
      .map(({ start, end }) => {
        const [from, to] = [start, end].map((at) => rangeOf(model, at).getStartPosition());
        return { range: Range.fromPositions(from!, to), options: DIMMED };
      });
    drawn.set(model, { ids: model.deltaDecorations(ids, decorations), of: found });
  }
}

/** Dims what `#if`s leave out. It is asked after each build, so it holds up neither that nor a run. */
export function dimInactiveBranches(): void {
  let controller = new AbortController();
  useJob.subscribe(({ buildCount, jobPath }, before) => {
    if (buildCount === before.buildCount && jobPath === before.jobPath) return;
    controller.abort();
    const { signal } = (controller = new AbortController());
    if (jobPath !== before.jobPath || !activeJob()) return ((found = []), draw());
    const request = jobRequest();
    void callTask('navigate.inactive', request, { signal }).then(({ inactive }) => {
      if (signal.aborted || editedSince(ownTexts(request, jobPath!), useDocuments.getState()))
        return;
      found = inactive;
      draw();
    });
  });
  useDocuments.subscribe((now, before) => now.tabs !== before.tabs && draw());
}
