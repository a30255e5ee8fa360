import { VIEW_NAMES, viewsOf } from '../../shared/results/views';
import type { Command, Feature } from '../feature';
import { showPanel } from '../workbench/layout';
import { acceptAsExpected, canAccept } from './accept';
import { addTile, findNext, MOST_TILES, removeTile, saveBuffer } from './actions';
import { ResultsPanel } from './ResultsPanel';
import { ShowElement } from './ShowElement';
import type { ShownBuffer } from './shown';
import { board, followRuns, toggleSideBySide } from './store';
import { VIEWS } from './views';

/** A command on the buffer on show. It brings the panel to the front. */
const command = (
  name: string,
  title: string,
  run: () => unknown,
  suits: (shown: ShownBuffer) => boolean = () => true,
): Command => ({
  id: `results.${name}`,
  title: `Results: ${title}`,
  enabled() {
    const shown = board.viewState?.shown;
    return shown !== undefined && suits(shown);
  },
  run() {
    showPanel('results');
    return run();
  },
});

export const feature: Feature = {
  order: 50,
  panels: [
    {
      id: 'results',
      title: 'Results',
      docks: { write: 'right', debug: 'right', measure: 'right' },
      component: ResultsPanel,
    },
  ],
  problemButtons: ShowElement,
  commands: [
    command('save', 'Save Buffer…', () => saveBuffer(board)),
    command('accept', 'Expect These Values…', acceptAsExpected, canAccept),
    command('sideBySide', 'Input, Output and Difference Side by Side', toggleSideBySide),
    command(
      'addTile',
      'Add a Tile',
      () => addTile(board),
      () => board.specs.length < MOST_TILES,
    ),
    command(
      'removeTile',
      'Remove the Tile',
      () => removeTile(board, board.state.active),
      () => board.specs.length > 1,
    ),
    command('nextNan', 'Next NaN', () => findNext(board, 'nan')),
    command('nextInf', 'Next Infinity', () => findNext(board, 'inf')),
    command('nextNonzero', 'Next Difference or Value Other Than Zero', () =>
      findNext(board, 'nonzero'),
    ),
    ...VIEW_NAMES.map((view) =>
      command(
        view,
        VIEWS[view].title,
        () => board.choose({ view, colourRange: undefined }),
        ({ buffer }) => viewsOf(buffer).includes(view),
      ),
    ),
  ],
  start: followRuns,
};
