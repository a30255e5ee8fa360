import { formatCount } from '../../shared/format';
import { fail } from '../../shared/problem';
import { commandAt, nameAt } from '../../shared/trace/columns';
import { locate, runningTime, type EventId } from '../../shared/trace/events';
import type { Recording } from '../../shared/trace/file';
import type { Trace } from '../../shared/trace/model';
import { bringIntoView, confine } from '../../shared/trace/viewport';
import { atStarts, prepare, secondOf, show, together, useTimeline, type Source } from './store';

// Two traces on one ruler. The tables, the details and the keys are the main one's.

const { getState, setState } = useTimeline;

let latest: Recording | undefined;

export async function showAsSecond(recording: Recording, source: Source): Promise<void> {
  if (!getState().shown) return show(recording, source);
  latest = recording;
  const second = await prepare(recording, source, () => latest === recording);
  const { shown } = getState();
  if (shown && second)
    setState({ ...together(shown, atStarts(shown, second)), listing: 'totals', side: undefined });
}

/** The next run or file will be drawn above it. */
export function keepShown(): void {
  const shown = getState().shown!;
  setState(together(shown, atStarts(shown, shown)));
}

export function closeSecond(): void {
  latest = undefined;
  setState(together(getState().shown!, undefined));
}

export function swapTraces(): void {
  const { shown, second, selection } = getState();
  const { offset, alignedAt } = second!;
  const next = together(second!.shown, { shown: shown!, offset: -offset, alignedAt, selection });
  setState({ ...next, selection: second!.selection, gap: undefined, range: undefined });
}

export const selectInSecond = (id: EventId | undefined): void =>
  setState(({ second }) => ({
    second: { ...second!, selection: id === undefined ? undefined : { id } },
  }));

/** For the 5th launch of a kernel, its 5th launch in `other`. The same for any command or span. */
export function counterpartOf(trace: Trace, id: EventId, other: Trace): EventId {
  const [own, index] = locate(trace, id);
  const theirs = id < 0 ? other.host : other;
  const { type, label } = commandAt(own, index);
  const alike = ({ commands }: Trace) => commands.map((c) => c.type === type && c.label === label);
  const [here, there] = [alike(own), theirs ? alike(theirs) : []];
  let [place, found] = [0, 0];
  for (let i = 0; i <= index; i++) if (here[own.command[i]!]) place++;
  for (let i = 0; theirs && i < theirs.command.length; i++)
    if (there[theirs.command[i]!] && ++found === place) return id < 0 ? ~i : i;
  const has = found ? `only ${formatCount(found)} of` : 'no';
  return fail(
    'input',
    `The second trace has ${has} ${label}, so none matches the selected one. Select a command in it too, and align again.`,
  );
}

/** Starts the selected command of each trace together. In the second, it may be left to be found. */
export function alignAtSelection(): void {
  const { shown, selection, view, home } = getState();
  const second = secondOf(getState());
  if (!shown || !second) return;
  if (!selection) fail('input', 'Select the command to align the two traces at.');
  const { trace } = second.shown;
  const id = second.selection?.id ?? counterpartOf(shown.trace, selection.id, trace);
  const own = runningTime(shown.trace, selection.id);
  const offset = own.from - runningTime(trace, id).from;
  const alignedAt = nameAt(...locate(shown.trace, selection.id));
  const next = together(shown, { ...second, offset, alignedAt });
  setState(
    view === home ? next : { ...next, view: confine(bringIntoView(view, own), next.bounds) },
  );
}

export function alignAtStarts(): void {
  const { shown, second } = getState();
  setState(together(shown!, atStarts(shown!, second!.shown)));
}
