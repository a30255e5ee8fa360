import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readDocument, writeDocument } from './documents';

const folder = fs.mkdtempSync(join(tmpdir(), 'clwb-documents-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function file(name, contents) {
  fs.writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

test('reads text without its byte-order mark, and a missing file as null', async () => {
  expect(await readDocument(file('bom.cl', '\ufeff// µ\r\n'))).toMatchObject({ text: '// µ\r\n' });
  expect(await readDocument(join(folder, 'none.cl'))).toBeNull();
});

test('names the cause when it cannot open or save', async () => {
  const huge = file('huge.cl', '');
  fs.truncateSync(huge, 2 ** 30);
  await expect(readDocument(huge)).rejects.toThrow(/1.00 GiB.*at most 16.0 MiB/);
  await expect(readDocument(folder)).rejects.toThrow(/not a file/);
  await expect(readDocument(file('wide.cl', Buffer.from('int', 'utf16le')))).rejects.toThrow(
    /UTF-8/,
  );
  await expect(writeDocument({ path: join(folder, 'gone/a.cl'), text: '' })).rejects.toThrow(
    /^Cannot save .*a\.cl: no such file or directory\.$/,
  );
});

test('saving through a link changes its target and keeps the mode', async () => {
  const target = file('target.cl', 'old');
  fs.chmodSync(target, 0o640);
  fs.symlinkSync(target, join(folder, 'link.cl'));
  await writeDocument({ path: join(folder, 'link.cl'), text: 'new' });
  expect(fs.readFileSync(target, 'utf8')).toBe('new');
  expect(fs.statSync(target).mode & 0o777).toBe(0o640);
});

test('a file that changed since it was read is not overwritten', async () => {
  const path = file('theirs.cl', 'theirs\r\n');
  expect(await writeDocument({ path, text: 'mine\n', base: 'old\n' })).toBe('conflict');
  expect(fs.readFileSync(path, 'utf8')).toBe('theirs\r\n');
  expect(await writeDocument({ path, text: 'mine\n', base: 'theirs\n' })).toBe('saved');
  expect(fs.readFileSync(path, 'utf8')).toBe('mine\r\n');
});
