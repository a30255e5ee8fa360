import type { Stretch } from '../../shared/assembly/model';
import { getDocument, openDocument, useDocuments } from '../documents/store';
import { useEditor } from '../editor/instance';
import { modelOf } from '../editor/models';
import { Range, type editor } from '../editor/monaco';
import { attempt } from '../workbench/notices';

const TINTS = 6;

type Line = Pick<Stretch, 'file' | 'line'>;

const band = (from: number, to: number, className: string): editor.IModelDeltaDecoration => ({
  range: new Range(from, 1, to, 1),
  options: { isWholeLine: true, className },
});
const tintOf = ({ line }: Line) => `assembly-tint-${(line % TINTS) + 1}`;
const unixText = (text?: string) => text?.replace(/^\uFEFF|\r(?=\n)/g, '');

/**
 * Gives a line and its instructions one colour, and shows each from the cursor in the other.
 * `stretches` are of `sources`, so a file that has been edited since is left alone.
 */
export function linkToSource(
  listing: editor.IStandaloneCodeEditor,
  source: editor.IStandaloneCodeEditor,
  stretches: readonly Stretch[],
  sources: Readonly<Record<string, string>>,
): () => void {
  const collections = [listing, listing, source, source].map((one) =>
    one.createDecorationsCollection(),
  );
  const [tints, picked, sourceTints, sourcePicked] = collections;
  const stretchAt = (line: number) => stretches.find(({ from, to }) => from <= line && line <= to);
  const isCurrent = (file: string) => unixText(getDocument(file)?.text) === unixText(sources[file]);
  const shownFile = () =>
    Object.keys(sources).find((file) => modelOf(file) === source.getModel() && isCurrent(file));

  function pick(at: Line | undefined): Stretch[] {
    const own = stretches.filter(({ file, line }) => file === at?.file && line === at.line);
    picked!.set(own.map(({ from, to }) => band(from, to, 'assembly-picked')));
    const shown = own.length && at!.file === shownFile();
    sourcePicked!.set(shown ? [band(at!.line, at!.line, 'assembly-picked')] : []);
    return own;
  }

  function pickAtCursor(): Stretch[] {
    const [file, line] = [shownFile(), useEditor.getState().cursor?.line];
    return pick(file && line ? { file, line } : undefined);
  }

  function tintSource(): void {
    const file = shownFile();
    const lines = new Map(
      stretches.filter((one) => one.file === file).map((one) => [one.line, one]),
    );
    sourceTints!.set([...lines.values()].map((one) => band(one.line, one.line, tintOf(one))));
    if (listing.hasTextFocus()) pick(stretchAt(listing.getPosition()!.lineNumber));
    else pickAtCursor();
  }

  function followSource(): void {
    if (listing.hasTextFocus()) return;
    // A function's line may have code in several kernels. That nearest to the view is shown.
    const { startLineNumber: top = 1, endLineNumber: end = 1 } =
      listing.getVisibleRanges()[0] ?? {};
    const distance = ({ from, to }: Stretch) => Math.max(top - to, from - end + 1, 0);
    const [nearest] = pickAtCursor().sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest)) listing.revealLineNearTop(nearest.from);
  }

  async function followListing(line: number): Promise<void> {
    const at = stretchAt(line);
    if (at && useDocuments.getState().active !== at.file) {
      await openDocument(at.file);
      listing.focus();
    }
    pick(at);
    if (at && at.file === shownFile()) source.revealLineInCenterIfOutsideViewport(at.line);
  }

  tints!.set(stretches.map((one) => band(one.from, one.to, tintOf(one))));
  tintSource();
  const listeners = [
    source.onDidChangeModel(tintSource),
    listing.onDidChangeCursorPosition(({ position }) => {
      if (listing.hasTextFocus()) void attempt(() => followListing(position.lineNumber));
    }),
  ];
  const subscriptions = [
    useDocuments.subscribe((now, before) => now.documents !== before.documents && tintSource()),
    useEditor.subscribe(followSource),
  ];
  return () => {
    for (const listener of listeners) listener.dispose();
    for (const unsubscribe of subscriptions) unsubscribe();
    for (const collection of collections) collection.clear();
  };
}
