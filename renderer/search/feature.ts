import { Search } from 'lucide-react';
import { useEditor } from '../editor/instance';
import type { Feature } from '../feature';
import { onceDrawn } from '../ui/onceDrawn';
import { showSidebar } from '../workbench/layout';
import { SearchView } from './SearchView';
import { useQuery } from './store';

/** It starts from what is selected in the editor, if that is within a line. */
function findInFiles(): void {
  const { instance } = useEditor.getState();
  const selection = instance?.hasTextFocus() && instance.getSelection();
  const text = selection && instance?.getModel()?.getValueInRange(selection);
  if (text && !text.includes('\n')) useQuery.setState({ text, regex: false });
  showSidebar('search');
  onceDrawn(() => {
    const field = document.querySelector<HTMLInputElement>('.search-fields input');
    field?.focus();
    field?.select();
  });
}

export const feature: Feature = {
  order: 5.5,
  sidebarViews: [{ id: 'search', title: 'Search', icon: Search, component: SearchView }],
  commands: [
    {
      id: 'search.files',
      title: 'Find in Files',
      key: 'Mod+Shift+F',
      menu: 'Edit',
      section: 3,
      run: findInFiles,
    },
  ],
};
