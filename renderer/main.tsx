import modules from 'clwb:features';
import { createRoot } from 'react-dom/client';
import { TooltipProvider } from './ui/Tooltip';
import { listenForCommands } from './workbench/commands';
import { attempt } from './workbench/notices';
import { loadSettings } from './workbench/persist';
import { contributions, registerFeatures } from './workbench/registry';
import { Workbench } from './workbench/Workbench';
import './styles/tokens.css';
import './styles/base.css';

registerFeatures(modules.map(({ feature }) => feature));
void attempt(loadSettings).then(() => {
  listenForCommands();
  for (const start of contributions('start')) void attempt(start);
  createRoot(document.getElementById('root')!).render(
    <TooltipProvider>
      <Workbench />
    </TooltipProvider>,
  );
});
