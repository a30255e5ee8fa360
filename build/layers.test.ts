import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { ROOT } from './paths.mjs';

const eslint = new ESLint({ cwd: ROOT });

test.each([
  ['shared/a/b.ts', "import '../../engine';", 'shared/ may not import engine.'],
  ['shared/a.ts', "export * from 'node:fs';", 'shared/ may not import node.'],
  ['shared/a.ts', 'document.close();', "Unexpected use of 'document'."],
  ['renderer/a.ts', 'process.exit();', "Unexpected use of 'process'."],
  ['renderer/a.ts', "import 'electron';", 'renderer/ may not import electron.'],
  ['engine/a.ts', "await import('koffi');", 'engine/ may not import koffi.'],
  ['cli/a.ts', "import '../native-bridge';", 'cli/ may not import native-bridge.'],
  ['engine/a.ts', "import '../testing/b';", 'engine/ may not import testing.'],
  ['shared/a.test.ts', "import 'node:fs'; import '../testing/b';", undefined],
  ['renderer/a/b.ts', "import '../engine'; import '../../shared/c';", undefined],
  ['native-bridge/a.ts', "import 'koffi';", undefined],
])('%s: %s', async (filePath, code, message) => {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result.messages.map((m) => m.message)).toEqual(message ? [message] : []);
});
