import './workbench/first-call';
import modules from 'clwb:features';
import { createRoot } from 'react-dom/client';
import { TooltipProvider } from './ui/Tooltip';
import { startFeatures } from './workbench/start';
import { Workbench } from './workbench/Workbench';
import './styles/tokens.css';
import './styles/base.css';

void startFeatures(modules.map(({ feature }) => feature)).then(() => {
  createRoot(document.getElementById('root')!).render(
    <TooltipProvider>
      <Workbench />
    </TooltipProvider>,
  );
});
