import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { Engine } from '../engine';
import { description, version } from '../package.json';
import { fail, problem, problemsOf } from '../shared/problem';
import type { Outcome, Session } from './command';
import { COMMANDS } from './commands';
import { connectHosts, HOST_OPTIONS, takesHost } from './hosts';
import { BAD_FILE, exitStatus, print } from './outcome';

async function execute(argv: readonly string[], session: Session): Promise<Outcome | undefined> {
  let outcome: Outcome | undefined;
  let help = '';
  const program = new Command('clwb')
    .description(description)
    .version(version)
    .option('--json', 'print one JSON object, whatever happens')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
    .configureOutput({
      writeOut: (text) => (help += text),
      writeErr: (text) => (help += text),
      outputError() {},
    });
  for (const { usage, summary, options, refusesHost, run, ...traits } of COMMANDS) {
    const command = program.command(usage).description(summary);
    for (const option of options) command.addOption(option);
    if (takesHost(options)) for (const option of HOST_OPTIONS) command.addOption(option);
    // A negative error code looks like an option.
    command.allowUnknownOption(usage.includes('<code>'));
    command.action(async () => {
      if (refusesHost && command.opts().host) fail('input', refusesHost);
      const failure = await connectHosts(command.opts(), session, traits);
      outcome = failure ?? (await run(command.args, command.opts() as never, session));
    });
  }

  try {
    await program.parseAsync(argv, { from: 'user' });
    return outcome;
  } catch (error) {
    if (!(error instanceof CommanderError))
      return { report: { status: 'failed', problems: problemsOf(error) } };
    if (error.exitCode === 0)
      return { report: { status: 'ok', problems: [] }, text: help.trimEnd(), json: { help } };
    const message = help
      ? 'Name a command.'
      : error.message.replace(/^error: /, '').replace(/\n/g, ' ');
    const hints = help ? undefined : ['"clwb help COMMAND" lists the arguments and options.'];
    return {
      report: { status: 'failed', problems: [problem('input', message, { hints })] },
      text: help.trimEnd(),
    };
  }
}

async function main(argv: readonly string[]): Promise<void> {
  const engine = new Engine({ workerScript: join(__dirname, 'worker.cjs') });
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  // `print` hears of a failed write to the first, and one to the second can be told to nobody.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

  // What follows -- is another program's.
  const json = argv.slice(0, [...argv, '--'].indexOf('--')).includes('--json');
  const outcome = await execute(argv, { engine, signal: stop.signal, json });
  engine.dispose();
  if (!outcome) return;
  process.exitCode = exitStatus(outcome.report);
  if (!(await print(outcome, json))) process.exitCode ||= BAD_FILE;
}

void main(process.argv.slice(2));
