import type { Topic } from '../../shared/problem';

/** By the view's title. */
const VIEW_TOPICS: Readonly<Record<string, Topic>> = {
  Assembly: 'resources.md#assembly-beside-the-source',
  Bench: 'measuring.md',
  Capture: 'capture.md',
  Check: 'checking.md#check',
  Compare: 'checking.md#compare',
  Debug: 'debugging.md',
  Devices: 'drivers.md#the-devices-page',
  Examples: 'workspace.md',
  Files: 'workspace.md',
  History: 'measuring.md#history',
  Hosts: 'remote.md',
  Launch: 'launch-panel.md',
  'OpenCL Errors': 'drivers.md#error-codes',
  Outline: 'editor.md#navigation',
  Output: 'editor.md#diagnostics',
  Peaks: 'peaks.md',
  Problems: 'errors.md',
  Profile: 'profiling.md',
  Results: 'results.md',
  Search: 'workspace.md#finding-text-in-files',
  Settings: 'settings.md',
  Timeline: 'timeline.md',
  Tuning: 'tuning.md',
  'Two Profiles': 'profiling.md',
  'Work-group': 'debugging.md',
};

/** What explains the view that `element` is in, or whose tab it is. */
export function topicAround(element: Element | null): Topic | undefined {
  if (!element) return undefined;
  const isTab = element.matches('[role=tab]');
  const name = isTab ? element.textContent.replace(/[\s\d]+$/, '') : element.ariaLabel;
  const isView = isTab || element.matches('[role=tabpanel], .titled-view');
  return (isView && VIEW_TOPICS[name?.trim() ?? '']) || topicAround(element.parentElement);
}
