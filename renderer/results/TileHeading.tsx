import { ArrowLeft, ArrowRight, Ellipsis, Link2, Link2Off, X } from 'lucide-react';
import { isGuess, possibleLinks, type LinkKind } from '../../shared/results/links';
import { MenuButton, type MenuItem } from '../ui/Menu';
import { moveTile, removeTile } from './actions';
import type { ShownBuffer } from './shown';
import type { TileProps } from './tile-props';
import { titleOf } from './view-state';

const LINKS: Readonly<Record<LinkKind, string>> = {
  position: 'by position',
  index: 'by index',
  transposed: 'as its transpose',
  scaled: 'scaled to its size',
};

const isAlone = (tile: ShownBuffer, tiles: readonly ShownBuffer[]) =>
  !tiles.some((other) => other !== tile && other.leader === tile.leader);

/** `dst follows src as its transpose (a guess)` */
export function linkSentence(tiles: readonly ShownBuffer[]): string {
  const plain = ({ link, leader }: ShownBuffer) =>
    link.kind === 'position' && leader === tiles[0]!.leader;
  if (tiles.every(plain)) return 'Linked by position';
  if (tiles.every((tile) => isAlone(tile, tiles))) return 'Not linked';
  const parts = tiles.flatMap((tile) => {
    const { buffer, leader, link, guessed } = tile;
    if (isAlone(tile, tiles)) return `${buffer.name} is not linked`;
    if (buffer !== leader && plain(tile)) return [];
    if (buffer !== leader)
      return `${buffer.name} follows ${leader.name} ${LINKS[link.kind]}${guessed ? ' (a guess)' : ''}`;
    const [first] = tile.candidates;
    return first && !isAlone(tiles[0]!, tiles)
      ? `${buffer.name} is not linked to ${first.name}`
      : [];
  });
  const rest = tiles.some((tile) => plain(tile) && tile.buffer !== tile.leader);
  return [...new Set(parts), ...(rest ? ['the rest by position'] : [])].join(' · ');
}

function linkItems({ board, shown: { buffer, candidates, leader, link } }: TileProps): MenuItem[] {
  if (!candidates.length) return [];
  const links = candidates.flatMap((other) =>
    possibleLinks(buffer, other).map(({ kind }) => ({
      title: `Link to ${other.name} ${LINKS[kind]}`,
      checked: other === leader && kind === link.kind,
      run: () => board.setLink(buffer.name, { to: other.name, kind }),
    })),
  );
  const run = () => board.setLink(buffer.name, 'none');
  return [...links, { title: 'Not linked', checked: leader === buffer, run }];
}

function menuOf(tile: TileProps): MenuItem[][] {
  const { board, slot, choice, choose, view } = tile;
  const move = (title: string, icon: MenuItem['icon'], to: number) => ({
    ...{ title, icon, disabled: !board.state.tiles[to] },
    run: () => moveTile(board, slot, to),
  });
  const ownView = !choice.ownView;
  return [
    linkItems(tile),
    [{ title: 'Has its own view', checked: !ownView, run: () => choose({ ownView, view }) }],
    [move('Move earlier', ArrowLeft, slot - 1), move('Move later', ArrowRight, slot + 1)],
    [{ title: 'Remove', icon: X, run: () => removeTile(board, slot) }],
  ];
}

export function TileHeading(tile: TileProps) {
  const { board, shown } = tile;
  const title = titleOf(tile);
  const alone = isAlone(shown, board.state.tiles);
  const Icon = alone ? Link2Off : Link2;
  const note = alone ? 'Not linked' : `Linked to ${shown.leader.name} ${LINKS[shown.link.kind]}`;
  return (
    <div className="results-tile-heading">
      <span className="spacer ellipsis" title={title}>
        {shown.baseline && <b aria-hidden>Δ </b>}
        {title}
      </span>
      {(alone || isGuess(shown.link)) && (
        <span role="img" aria-label={note} title={note}>
          <Icon size={13} />
        </span>
      )}
      <MenuButton icon={Ellipsis} label={`Actions for ${title}`} groups={() => menuOf(tile)} />
    </div>
  );
}
