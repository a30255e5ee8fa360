import { ListTree } from 'lucide-react';
import { useEditor } from '../editor/instance';
import { OPENCL_LANGUAGE, SOURCE_LANGUAGES } from '../editor/languages';
import type { Command, Feature } from '../feature';
import { updateMenu } from '../workbench/commands';
import { tickSetting } from '../workbench/settings';
import { registerAssistance } from './assistance';
import { registerColours } from './colours';
import { registerFormatter } from './format';
import { dimInactiveBranches } from './inactive';
import { registerLenses } from './lenses';
import { registerNavigation } from './navigation';
import { Outline } from './Outline';
import { registerQuickFixes } from './quickFixes';
import { registerRename } from './rename';
import { followSaves, toggleRunOnSave, useRunOnSave } from './runOnSave';

/** One of Monaco's own actions, on the source in front. */
const editorAction = (
  action: string,
  command: Omit<Command, 'run'>,
  languages = SOURCE_LANGUAGES,
): Command => ({
  ...command,
  enabled: () =>
    languages.includes(useEditor.getState().instance?.getModel()?.getLanguageId() ?? ''),
  run() {
    const { instance } = useEditor.getState();
    instance?.focus();
    instance?.trigger('command', action, undefined);
  },
});

function RunOnSaveStatus() {
  const on = useRunOnSave(({ runOnSave }) => runOnSave);
  return on ? <span className="status-item">Runs on save</span> : null;
}

export const feature: Feature = {
  order: 36,
  sidebarViews: [{ id: 'outline', title: 'Outline', icon: ListTree, component: Outline }],
  status: RunOnSaveStatus,
  commands: [
    editorAction(
      'editor.action.formatDocument',
      {
        id: 'editor.format',
        title: 'Format Document',
        key: 'Alt+Shift+F',
        inEditor: true,
        menu: 'Edit',
      },
      [OPENCL_LANGUAGE],
    ),
    editorAction('editor.action.quickFix', {
      id: 'editor.quickFix',
      title: 'Quick Fix',
      key: 'Alt+Enter',
      inEditor: true,
      menu: 'Edit',
    }),
    editorAction('editor.action.quickOutline', {
      id: 'editor.symbol',
      title: 'Go to Symbol',
      key: 'Mod+Shift+O',
      menu: 'Go',
    }),
    editorAction('editor.action.revealDefinition', {
      id: 'editor.definition',
      title: 'Go to Definition',
      key: 'F12',
      inEditor: true,
      menu: 'Go',
    }),
    editorAction('editor.action.goToReferences', {
      id: 'editor.references',
      title: 'Find References',
      key: 'Shift+F12',
      inEditor: true,
      menu: 'Go',
    }),
    editorAction('editor.action.rename', {
      id: 'editor.rename',
      title: 'Rename Symbol',
      localKey: 'F2',
      inEditor: true,
      menu: 'Edit',
    }),
    {
      id: 'editor.runOnSave',
      title: 'Run on Save',
      menu: 'Run',
      checked: () => useRunOnSave.getState().runOnSave,
      run: toggleRunOnSave,
    },
  ],
  settings: [
    {
      title: 'Run',
      settings: [
        tickSetting(useRunOnSave, 'runOnSave', {
          title: 'Run on save',
          about: 'Runs the job each time that you save a change.',
        }),
      ],
    },
  ],
  start() {
    useRunOnSave.subscribe(updateMenu);
    registerAssistance();
    registerColours();
    registerNavigation();
    registerRename();
    dimInactiveBranches();
    registerFormatter();
    registerQuickFixes();
    registerLenses();
    followSaves();
  },
};
