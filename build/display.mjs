import { spawn } from 'node:child_process';

/** Only Linux can lack one. */
export const hasDisplay = (env = process.env, platform = process.platform) =>
  platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

/**
 * Starts Xvfb if there is no display, and sets DISPLAY for this process and its children.
 * @returns {Promise<() => void>} Stops it.
 */
export async function provideDisplay() {
  if (hasDisplay()) return () => {};
  const args = ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const stop = () => void server.kill();
  process.once('exit', stop);
  const number = await new Promise((resolve, reject) => {
    const fail = () => reject(new Error('Xvfb did not start. `npm test` installs it.'));
    server.once('error', fail).once('exit', fail).stdio[3]?.once('data', resolve);
  });
  process.env.DISPLAY = `:${String(number).trim()}`;
  return stop;
}
