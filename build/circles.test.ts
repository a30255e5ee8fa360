import { realpathSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { makeFolder, removeFolders } from '../testing/folders';
import { findCircles } from './circles.mjs';

afterAll(removeFolders);

test.each([
  [
    'files, by a type',
    { 's/a.ts': "import type { B } from './b';", 's/b.ts': "import './a';" },
    [['s/a.ts', 's/b.ts']],
  ],
  [
    'folders, through their subfolders',
    {
      's/x/a.ts': "import '../y/in/b';",
      's/y/in/b.ts': '',
      's/y/c.ts': "import '../x/in/d';",
      's/x/in/d.ts': '',
    },
    [['s/x', 's/y']],
  ],
  [
    'nothing, where only a test leads back',
    { 's/x/a.ts': "import '../y/b';", 's/y/b.ts': '', 's/y/b.test.ts': "import '../x/a';" },
    [],
  ],
])('finds a circle of %s', async (_, files, circles) => {
  expect(await findCircles(realpathSync(makeFolder(files)), ['s'])).toEqual(circles);
});
