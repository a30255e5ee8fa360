import { test } from 'vitest';
import { useEngine } from '../../../testing/engine';
import { exampleRequest, EXAMPLES } from '../../../testing/examples';
import { expectSameResults } from '../../../testing/export';

const { engine } = useEngine('pocl');

test.each(EXAMPLES)('the exports of %s give what the job gives', async (name) => {
  // Each language has a sine of its own.
  const tolerance = name === 'heat' ? { atol: 1e-6 } : {};
  await expectSameResults(engine, exampleRequest(name), { tolerance });
});
