import { BookOpen } from 'lucide-react';
import { isJobFile } from '../../shared/job/schema';
import type { Topic } from '../../shared/problem';
import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { ManualPage } from './ManualPage';
import { CONTENTS, MANUAL_PAGE, openManual } from './store';
import { topicAround } from './view-topics';

function topicInFocus(): Topic {
  const focused = document.activeElement;
  if (focused?.closest('.editor-host'))
    return isJobFile(useDocuments.getState().active ?? '') ? 'jobs.md' : 'editor.md';
  const ofProblem = focused?.closest('.problem')?.querySelector('.manual-link');
  return (ofProblem?.getAttribute('href') as Topic | undefined) ?? topicAround(focused) ?? CONTENTS;
}

export const feature: Feature = {
  order: 89,
  pages: [{ id: MANUAL_PAGE, title: 'Manual', icon: BookOpen, component: ManualPage }],
  commands: [
    { id: 'manual.show', title: 'Manual', menu: 'Help', run: () => openManual(CONTENTS) },
    {
      id: 'manual.view',
      title: 'Help for This View',
      key: 'F1',
      menu: 'Help',
      run: () => openManual(topicInFocus(), { beside: true }),
    },
    {
      id: 'manual.tutorial',
      title: 'Tutorial',
      menu: 'Help',
      run: () => openManual('tutorial.md'),
    },
  ],
};
