import { spawn } from 'node:child_process';

/** Only Linux can lack one. */
export const hasDisplay = (env = process.env, platform = process.platform) =>
  platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

/** Windows on one display would share its focus and its clipboard, so each needs its own. */
export const WINDOWS_AT_ONCE = hasDisplay() ? 1 : 2;

/** @returns {Promise<{ name: string, stop: () => void }>} */
async function startXvfb() {
  const args = ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const stop = () => void server.kill();
  process.once('exit', stop);
  const number = await new Promise((resolve, reject) => {
    const fail = () => reject(new Error('Xvfb did not start. `npm test` installs it.'));
    server.once('error', fail).once('exit', fail).stdio[3]?.once('data', resolve);
  });
  return { name: `:${String(number).trim()}`, stop };
}

/**
 * Starts Xvfb if there is no display, and lists the displays in CLWB_DISPLAYS for the tests.
 * @returns {Promise<() => void>} Stops them.
 */
export async function provideDisplay() {
  if (hasDisplay()) return () => {};
  /** @type {Awaited<ReturnType<typeof startXvfb>>[]} */
  const displays = [];
  while (displays.length < WINDOWS_AT_ONCE) displays.push(await startXvfb());
  process.env.DISPLAY = displays[0]?.name;
  process.env.CLWB_DISPLAYS = displays.map(({ name }) => name).join();
  return () => displays.forEach(({ stop }) => stop());
}
