import { afterEach, expect, test, vi } from 'vitest';
import { onceFree, onceFreeSync } from './held';

afterEach(() => void vi.restoreAllMocks());

/** A rename on `platform` that fails twice with `code`. */
function failing(platform, code) {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  const refuse = () => {
    throw Object.assign(new Error(code), { code });
  };
  return vi.fn().mockImplementationOnce(refuse).mockImplementationOnce(refuse);
}

test.each([onceFree, onceFreeSync])(
  '%o tries again while Windows holds the file',
  async (retry) => {
    const rename = failing('win32', 'EPERM');
    await retry(rename);
    expect(rename).toHaveBeenCalledTimes(3);
  },
);

test.each([
  ['win32', 'ENOENT'],
  ['linux', 'EPERM'],
])('on %s, %s is final', async (platform, code) => {
  await expect(onceFree(failing(platform, code))).rejects.toThrow(code);
});

test('a file that stays held is given up', () => {
  const rename = failing('win32', 'EBUSY');
  rename.mockImplementation(() => {
    throw Object.assign(new Error('EBUSY'), { code: 'EBUSY' });
  });
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  expect(() => onceFreeSync(rename)).toThrow('EBUSY');
});
