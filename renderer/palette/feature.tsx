import { Command as CommandIcon } from 'lucide-react';
import { create } from 'zustand';
import { useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { CommandButton } from '../workbench/CommandButton';
import { Palette } from './Palette';

const usePalette = create<{ prefix?: string }>(() => ({}));
const show = (prefix?: string) => () => usePalette.setState({ prefix });

function Overlay() {
  const { prefix } = usePalette();
  return prefix !== undefined && <Palette key={prefix} prefix={prefix} onClose={show()} />;
}

export const feature: Feature = {
  order: 31,
  overlay: Overlay,
  toolbarEnd: () => (
    <CommandButton
      command="palette.commands"
      variant="quiet"
      icon={CommandIcon}
      aria-label="Commands"
    />
  ),
  commands: [
    {
      id: 'palette.commands',
      title: 'Command Palette…',
      key: 'Mod+Shift+P',
      menu: 'View',
      section: 1,
      run: show('>'),
    },
    {
      id: 'palette.files',
      title: 'Go to File…',
      key: 'Mod+P',
      menu: 'Go',
      section: 1,
      run: show(''),
    },
    {
      id: 'palette.line',
      title: 'Go to Line…',
      localKey: 'Mod+G',
      menu: 'Go',
      section: 1,
      enabled: () => !!useDocuments.getState().active,
      run: show(':'),
    },
  ],
};
