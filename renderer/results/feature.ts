import { VIEW_NAMES, viewsOf } from '../../shared/results/views';
import type { Command, Feature } from '../feature';
import { showPanel } from '../workbench/layout';
import { findNext, saveBuffer } from './actions';
import { ResultsPanel } from './ResultsPanel';
import { ShowElement } from './ShowElement';
import type { ShownBuffer } from './shown';
import { choose, followRuns, useResults } from './store';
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
    const { shown } = useResults.getState();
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
    command('save', 'Save Buffer…', saveBuffer),
    command('nextNan', 'Next NaN', () => findNext('nan')),
    command('nextInf', 'Next Infinity', () => findNext('inf')),
    command('nextNonzero', 'Next Difference or Value Other Than Zero', () => findNext('nonzero')),
    ...VIEW_NAMES.map((view) =>
      command(
        view,
        VIEWS[view].title,
        () => choose({ view, colourRange: undefined }),
        ({ buffer }) => viewsOf(buffer).includes(view),
      ),
    ),
  ],
  start: followRuns,
};
