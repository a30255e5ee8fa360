import { createInterface } from 'node:readline/promises';
import { run } from './commands.mjs';
import { inspectMachine } from './machine.mjs';

/** @typedef {import('./machine.mjs').Machine} Machine */
/** @typedef {import('./needs.mjs').Need} Need */

/** @type {{ name: import('./needs.mjs').PackageManager, refresh?: string, install: string }[]} */
const PACKAGE_MANAGERS = [
  // Unlike `install`, `satisfy` takes alternatives, for packages that releases name differently.
  { name: 'apt', refresh: 'apt-get update', install: 'apt-get satisfy -y --no-install-recommends' },
  { name: 'dnf', install: 'dnf install -y' },
  { name: 'pacman', install: 'pacman -S --needed --noconfirm' },
  { name: 'zypper', install: 'zypper --non-interactive install' },
];

/**
 * What is missing, and the commands that install as much of it as has a package here.
 * @param {readonly Need[]} needs @param {Machine} machine
 * @returns {{ missing: string[], refresh?: string[], install?: string[] }}
 */
export function planInstall(needs, machine) {
  const unmet = needs.filter((need) => !need.met(machine));
  const missing = unmet.map((need) => need.name);
  const found = PACKAGE_MANAGERS.find((m) => machine.hasProgram(m.install.replace(/ .*/, '')));
  const packages = new Set(unmet.flatMap((need) => (found && need[found.name]) ?? []));
  if (!found || !packages.size) return { missing };
  return {
    missing,
    refresh: found.refresh?.split(' '),
    install: [...found.install.split(' '), ...packages],
  };
}

/**
 * How to come by root's rights: just act, ask the user first, or leave it to them.
 * @param {Machine} machine @returns {'act' | 'ask' | 'tell'}
 */
export function consentOf({ root, terminal, env, hasProgram }) {
  if (root) return 'act';
  if (!hasProgram('sudo')) return 'tell';
  if (env.CLWB_INSTALL === 'yes') return 'act';
  return terminal ? 'ask' : 'tell';
}

/** As it would be typed. @param {readonly string[]} command */
export const quote = (command) =>
  command
    .map((word) => (/^[\w./=:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');

/** @param {string} question */
async function confirm(question) {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [Y/n] `).finally(() => terminal.close());
  return /^(y|yes)?$/i.test(answer.trim());
}

/**
 * Runs commands as root, with the user's leave. One that fails is reported, and the next still runs:
 * a broken package source fails the refresh, yet the install may work. The caller checks the result.
 * @param {string[][]} commands
 * @returns {Promise<'ran' | 'declined' | 'told'>}
 */
export async function runAsRoot(commands) {
  const machine = inspectMachine();
  const consent = consentOf(machine);
  const listing = commands.map((command) => `  ${quote(command)}`).join('\n');
  console.log(`${consent === 'tell' ? 'To fix that, run' : 'This needs'}, as root:\n${listing}`);
  if (consent === 'tell') return 'told';
  if (consent === 'ask' && !(await confirm('Run it with sudo?'))) return 'declined';
  const prefix = [...(machine.root ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive'];
  for (const command of commands) {
    try {
      run([...prefix, ...command]);
    } catch (error) {
      console.error(String(error));
    }
  }
  return 'ran';
}

/**
 * Installs what Linux lacks, and names what is still missing afterwards.
 * @param {readonly Need[]} needs
 * @returns {Promise<{ missing: string[], declined?: boolean, told?: boolean }>}
 */
export async function installSystemPackages(needs) {
  if (process.platform !== 'linux') return { missing: [] };
  const { missing, refresh, install } = planInstall(needs, inspectMachine());
  if (!install) return { missing };
  console.log(`This machine lacks ${missing.join(', ')}.`);
  const outcome = await runAsRoot(refresh ? [refresh, install] : [install]);
  return {
    missing: planInstall(needs, inspectMachine()).missing,
    declined: outcome === 'declined',
    told: outcome === 'told',
  };
}
