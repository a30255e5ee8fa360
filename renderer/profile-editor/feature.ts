import type { LineProfile } from '../../shared/profile/model';
import { LINE_COLUMNS } from '../../shared/profile/text';
import { useDocuments } from '../documents/store';
import { onEachEditor } from '../editor/instance';
import { pathOf } from '../editor/models';
import { Range, type editor } from '../editor/monaco';
import type { Feature } from '../feature';
import { jobPathOf } from '../job/active';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { useProfile } from '../profile/store';
import './heat.css';

/** The least part of the time for each shade after the first. */
const SHADES = [0.02, 0.08, 0.2, 0.45];

function decorationOf(figures: LineProfile): editor.IModelDeltaDecoration {
  const said = LINE_COLUMNS.flatMap(({ title, text }) =>
    text(figures) ? `${title} ${text(figures)}` : [],
  );
  const shade = SHADES.filter((least) => figures.heat >= least).length;
  return {
    range: new Range(figures.line, 1, figures.line, 1),
    options: {
      marginClassName: shade ? `profile-heat shade-${shade}` : undefined,
      lineNumberHoverMessage: { value: said.join(' · ') },
    },
  };
}

/** Shades the gutter by each line's part of the time, until the job is changed. */
function drawHeat(instance: editor.IStandaloneCodeEditor) {
  const decorations = instance.createDecorationsCollection();
  let drawn: readonly unknown[] = [];

  function draw(): void {
    const [{ report, jobPath, texts }, documents] = [
      useProfile.getState(),
      useDocuments.getState(),
    ];
    const model = instance.getModel();
    const path = pathOf(model?.uri);
    const holds = jobPath === jobPathOf(path) && !editedSince(texts, documents);
    const lines = holds ? report?.profile?.lines : undefined;
    if (drawn[0] === lines && drawn[1] === model) return;
    drawn = [lines, model];
    decorations.set((lines ?? []).filter(({ file }) => file === path).map(decorationOf));
  }

  // Monaco allows no change of decorations while it tells of an edit.
  const soon = () => useProfile.getState().report && queueMicrotask(draw);
  instance.onDidChangeModel(soon);
  return [useProfile, useDocuments, useJob].map((store) => store.subscribe(soon));
}

/** Profile's part in the editor. */
export const feature: Feature = {
  order: 44,
  start: () => onEachEditor(drawHeat),
};
