import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { CLWB } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { makeFolder, removeFolders } from '../testing/folders';

const MANUAL = readdirSync('docs').filter((file) => file.endsWith('.md'));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...MANUAL.map((file) => `docs/${file}`)];

const matches = (page, pattern) => [...readFileSync(page, 'utf8').matchAll(pattern)];

/** npm's commands are left out: this test runs inside one of them. */
const commandsOf = (page) =>
  matches(page, /^```sh\n(.*?)^```/gms)
    .flatMap(([, block]) => block.split(/(?<!\\)\n/))
    .filter((line) => line && !/^(#|npm )/.test(line));

/** A block whose first line is `// NAME` is a file that the reader is told to save. */
const filesOf = (page) =>
  Object.fromEntries(
    matches(page, /^```\w+\n(\/\/ ([\w.-]+\.\w+)\n.*?)^```/gms).map(([, text, name]) => [
      name,
      text,
    ]),
  );

afterAll(removeFolders);

// A page is many commands, and shares the cores with the other pages.
describe.concurrent('the commands that the manual shows', { timeout: 300_000 }, () => {
  it.for(PAGES.filter((page) => commandsOf(page).length))('%s', async (page, { expect }) => {
    const launcher = `#!/bin/sh\nexec "${process.execPath}" "${CLWB}" "$@"\n`;
    const root = makeFolder({ ...filesOf(page), 'bin/clwb': launcher });
    chmodSync(join(root, 'bin/clwb'), 0o755);
    cpSync('examples', join(root, 'examples'), { recursive: true });
    const env = {
      ...process.env,
      ...driverEnvironment('pocl', 'rusticl'),
      PATH: [join(root, 'bin'), '/usr/bin', process.env.PATH].join(delimiter),
      CLWB_DATA: join(root, 'data'),
    };
    let cwd = root;
    for (const command of commandsOf(page)) {
      // Each command has a shell of its own, which would forget a change of folder.
      const folder = /^cd (\S+)$/.exec(command)?.[1];
      if (folder) {
        cwd = join(cwd, folder);
        continue;
      }
      const [status, output] = await new Promise((done) => {
        const shell = execFile('sh', ['-c', command], { cwd, env }, (_, stdout, stderr) =>
          done([shell.exitCode, stdout + stderr]),
        );
      });
      expect(status, `${command}\n${output}`).toBe(Number(/# exits (\d)/.exec(command)?.[1] ?? 0));
    }
  });
});

it('links only to files that exist, and lists every page in the README', () => {
  const linksOf = (page) =>
    matches(page, /\]\((?!https?:)([^)#]+)[^)]*\)/g).map(([, to]) => join(dirname(page), to));
  expect(PAGES.flatMap(linksOf).filter((file) => !existsSync(file))).toEqual([]);
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

it('links only to headings that exist', () => {
  const anchorsOf = (page) =>
    matches(page, /^#+ (.+)/gm).map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    matches(page, /\]\((?!https?:)([^)#]*)#([^)]+)\)/g)
      .filter(([, to, anchor]) => !anchorsOf(to ? join(dirname(page), to) : page).includes(anchor))
      .map(([link]) => `${page} ${link}`),
  );
  expect(broken).toEqual([]);
});
