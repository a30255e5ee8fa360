import { expect, test, vi } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { activeJob } from '../job/active';
import { replaceAll } from './replace';
import { useQuery, useResults } from './store';

// There are no workers here.
vi.mock('./guarded', async () => {
  const { matcher } = await import('./match');
  return { withMatcher: (_, work) => work((_, question) => question(matcher)) };
});

const app = useWorkbench('pocl');

test('Replace All leaves a kernel with its own job, though another of its jobs has a match', async () => {
  const job = '{ "version": 1, "sources": ["k.cl"], "steps": [] }';
  await app.open({ 'k.cl': '// old', 'k.clwb.json': job, 'big.clwb.json': `// old\n${job}` }, '.');
  useQuery.setState({ text: 'old', replacement: 'new' });
  const files = ['big.clwb.json', 'k.cl'].map((name) => ({ path: app.path(name), matches: [] }));
  useResults.setState({ files });
  await replaceAll();
  await app.show('k.cl');
  expect([app.text(), app.text('big.clwb.json')]).toEqual(['// new', `// new\n${job}`]);
  expect(activeJob().path).toBe(app.path('k.clwb.json'));
});
