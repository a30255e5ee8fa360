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

const MARK = '\xef\xbb\xbf';
const bytesIn = (path) => fs.readFileSync(path, 'latin1');

test.each([
  ['CRLF and a mark', `${MARK}a\r\nb\r\n`, 'a\nx\nb\n', `${MARK}a\r\nx\r\nb\r\n`],
  ['LF', 'a\nb\n', 'a\r\nµ\r\n', 'a\n\xc2\xb5\n'],
  ['CR alone', 'a\rb\r', 'a\nx\nb\n', 'a\rx\rb\r'],
  ['no last line end', 'a\r\nb', 'a\r\nbc', 'a\r\nbc'],
  ['an empty file', '', 'a\r\nb', 'a\r\nb'],
  ['mixed ends as the commonest', 'a\nb\r\nc\nd\n', 'a\nB\nc\nd\n', 'a\nB\nc\nd\n'],
  ['mixed ends as they are, if nothing changed', 'a\nb\r\nc\n', 'a\nb\nc\n', 'a\nb\r\nc\n'],
])('saves %s', async (_, original, text, expected) => {
  const path = file('ends.cl', Buffer.from(original, 'latin1'));
  await writeDocument({ path, text });
  expect(bytesIn(path)).toBe(expected);
});

test('a file that is not UTF-8 opens, and is written only by converting it', async () => {
  const path = file('latin.cl', Buffer.from('// \xb5s\r\n', 'latin1'));
  const { text: base, lossy } = await readDocument(path);
  expect([base, lossy]).toEqual(['// \ufffds\r\n', true]);
  const request = { path, text: `${base}int a;`, base };
  expect(await writeDocument(request)).toBe('lossy');
  expect(await writeDocument({ path: `${path}.copy`, text: base, like: path })).toBe('lossy');
  expect([bytesIn(path), fs.existsSync(`${path}.copy`)]).toEqual(['// \xb5s\r\n', false]);
  expect(await writeDocument({ ...request, convert: true })).toBe('saved');
  expect(await readDocument(path)).toEqual({ path, text: request.text });
});
