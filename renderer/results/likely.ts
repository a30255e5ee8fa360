import { isGuess, likelyLink } from '../../shared/results/links';
import { isInput } from '../../shared/results/model';
import { canSubtract, sourceId, type Source, type TileSpec } from './sources';

/** The inputs that an output was most likely made from: up to two of its shape, or else one other. */
export function likelyInputs(output: Source, sources: readonly Source[]): Source[] {
  const inputs = sources.filter(
    ({ buffer, ref, role }) => isInput(buffer) && (buffer.output ? ref.stage === 'input' : !role),
  );
  const linkOf = ({ buffer }: Source) => likelyLink(buffer, output.buffer);
  const isOwn = ({ buffer }: Source) => buffer.name === output.buffer.name;
  const aligned = inputs.filter((input) => linkOf(input) && !isGuess(linkOf(input)!));
  const others = aligned.filter((input) => !isOwn(input));
  const own = aligned.filter(isOwn);
  if (aligned.length) return [...others.slice(0, 2 - own.length), ...own];
  const largest = [...inputs].sort((a, b) => b.buffer.length - a.buffer.length);
  return [inputs.find(linkOf) ?? largest[0] ?? []].flat();
}

/** The inputs, the output and its difference from what is expected, or else from an input. */
export function likelyTiles(shown: Source, sources: readonly Source[]): TileSpec[] {
  const find = (buffer: string, role?: string) =>
    sources.find(({ id }) => id === sourceId(buffer, role));
  const output =
    (shown.buffer.output ? find(shown.buffer.name) : undefined) ??
    sources.find(({ buffer, role }) => buffer.output && !role) ??
    shown;
  const likely = likelyInputs(output, sources);
  const inputs = shown.buffer.output || likely.includes(shown) ? likely : [shown];
  const base =
    find(output.buffer.name, 'expected') ??
    inputs.find(({ buffer }) => buffer.name === output.buffer.name && buffer.output) ??
    inputs.find((input) => canSubtract(output, input));
  const plain = [...new Set([...inputs, output])];
  // With nothing to hold it against, the next buffer is more use than a button that does nothing.
  if (plain.length === 1 && !base) plain.push(...sources.filter((s) => s !== output).slice(0, 1));
  return [
    ...plain.map(({ id }) => ({ source: id })),
    ...(base ? [{ source: output.id, minus: base.id }] : []),
  ];
}
