import { useWorkbench } from '../../testing/workbench';
import { beforeEach, expect, test } from 'vitest';
import * as layout from './layout';

const app = useWorkbench('pocl');
const KERNEL = { 'k.cl': 'kernel void k(global int *out) {\n  out[get_global_id(0)] = 1;\n}\n' };

const shown = ({ useLayout, frontOf } = layout) => [
  useLayout.getState().current,
  ...(['side', 'left', 'right'] as const).map((dock) => frontOf(dock)?.id),
];

beforeEach(() => layout.useLayout.setState({ current: 'write', layouts: {}, followsTasks: true }));

test('a task brings up its layout, and Run stays where its timeline is being read', async () => {
  await app.open(KERNEL, 'k.cl');
  await app.command('debug.start');
  expect(shown()).toEqual(['debug', 'debug', 'work-group', 'results']);
  await app.command('debug.end');
  expect(shown()).toEqual(['write', 'launch', 'timeline', 'results']);
  await app.command('history.show');
  expect(shown()).toEqual(['measure', 'history', undefined, 'launch']);
  await app.run();
  expect(shown()[0]).toBe('write');

  await app.command('layout.measure');
  await app.command('timeline.show');
  await app.run();
  expect(shown()).toEqual(['measure', 'timeline', undefined, 'results']);
});

test('where the layout is to stay, a panel comes to it', async () => {
  await app.command('layout.follow');
  await app.command('bench.show');
  expect(shown()).toEqual(['write', 'bench', 'timeline', 'results']);
});

test('a closed panel comes back when it is asked for, and not by itself', () => {
  layout.closePanel('results');
  layout.showPanel('results', { gently: true });
  expect(shown()[3]).toBe('problems');
  layout.showPanel('results');
  expect(shown()).toEqual(['write', 'launch', 'timeline', 'results']);
});

test('each layout has its own changes, also after a restart', async () => {
  await app.command('results.beside');
  layout.chooseLayout('measure');
  layout.movePanel('timeline', 'left');
  await app.restart();
  const restarted = await import('./layout');
  expect(shown(restarted)).toEqual(['measure', 'bench', 'timeline', 'launch']);
  restarted.resetLayout();
  expect(shown(restarted)[2]).toBeUndefined();
  restarted.chooseLayout('write');
  expect(shown(restarted)).toEqual(['write', 'results', 'timeline', 'problems']);
});
