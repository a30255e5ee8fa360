import { Camera } from 'lucide-react';
import { showsPage } from '../documents/pages';
import type { Feature } from '../feature';
import { useTurn } from '../tasks/turns';
import { CapturePage } from './CapturePage';
import { LaunchBar } from './LaunchBar';
import { CAPTURE_PAGE, openIfCapture, runWithEdits, startCapture, useShownCapture } from './store';

const isFree = () => !useTurn.getState().running;

export const feature: Feature = {
  // Before the file tree, which takes any folder that is opened.
  order: 4,
  pages: [{ id: CAPTURE_PAGE, title: 'Capture', icon: Camera, component: CapturePage }],
  timelineBar: LaunchBar,
  open: openIfCapture,
  commands: [
    { ...showsPage(CAPTURE_PAGE), title: 'Capture an Application…', menu: 'Run', section: 60 },
    {
      id: 'capture.start',
      title: 'Start the Application in the Capture Page',
      enabled: isFree,
      run: () => startCapture(),
    },
    {
      id: 'capture.replace',
      title: 'Capture Again with the Edited Sources and Local Sizes',
      enabled: () => isFree() && !!useShownCapture.getState().capture,
      run: runWithEdits,
    },
  ],
};
