import { isGuess, likelyLink } from '../../shared/results/links';
import { isInput } from '../../shared/results/model';
import { canSubtract, sourceId, type Source, type TileSpec } from './sources';

/** The inputs that an output was most likely made from: those of its shape, or else one other. */
export function likelyInputs(output: Source, sources: readonly Source[]): Source[] {
  const inputs = sources.filter(
    ({ buffer, ref, role }) => isInput(buffer) && (buffer.output ? ref.stage === 'input' : !role),
  );
  const linkOf = ({ buffer }: Source) => likelyLink(buffer, output.buffer);
  const isOwn = ({ buffer }: Source) => buffer.name === output.buffer.name;
  const aligned = inputs.filter((input) => linkOf(input) && !isGuess(linkOf(input)!));
  // What is only read comes first, then its own earlier values, then those of other outputs.
  const rank = (input: Source) => (!input.buffer.output ? 0 : isOwn(input) ? 1 : 2);
  if (aligned.length) return aligned.sort((a, b) => rank(a) - rank(b));
  const largest = [...inputs].sort((a, b) => b.buffer.length - a.buffer.length);
  return [inputs.find(linkOf) ?? largest[0] ?? []].flat();
}

/** An input, the output, and its difference from what is expected or from that input. Three fit the smallest panel. */
export function likelyTiles(shown: Source, sources: readonly Source[]): TileSpec[] {
  const find = (buffer: string, role?: string) =>
    sources.find(({ id }) => id === sourceId(buffer, role));
  const output =
    (shown.buffer.output ? find(shown.buffer.name) : undefined) ??
    sources.find(({ buffer, role }) => buffer.output && !role) ??
    shown;
  const likely = likelyInputs(output, sources);
  const expected = find(output.buffer.name, 'expected');
  const before = likely.find(({ buffer }) => buffer === output.buffer);
  const [input] = shown.buffer.output ? (!expected && before ? [before] : likely) : [shown];
  // What is made from two inputs says little as a difference from one of them.
  const fromInput = input && (input === before || likely.length < 2) && canSubtract(output, input);
  const base = expected ?? (fromInput ? input : undefined);
  const inputs = [...new Set([input ?? [], likely].flat())].slice(0, base ? 1 : 2);
  const plain = [...new Set([...inputs, output])];
  // With nothing to hold it against, the next buffer is more use than a button that does nothing.
  if (plain.length === 1 && !base) plain.push(...sources.filter((s) => s !== output).slice(0, 1));
  return [
    ...plain.map(({ id }) => ({ source: id })),
    ...(base ? [{ source: output.id, minus: base.id }] : []),
  ];
}
