import type { CliCommand } from '../command';
import { bench } from './bench';
import { capture } from './capture';
import { check } from './check';
import { compare } from './compare';
import { debug } from './debug';
import { devices } from './devices';
import { explain } from './explain';
import { history } from './history';
import { exportProgram } from './export';
import { init } from './init';
import { inspect } from './inspect';
import { peaks } from './peaks';
import { profile } from './profile';
import { run } from './run';
import { tune } from './tune';
import { trace } from './trace';

export const COMMANDS: readonly CliCommand[] = [
  devices,
  explain,
  inspect,
  init,
  run,
  check,
  debug,
  compare,
  bench,
  profile,
  history,
  tune,
  peaks,
  trace,
  capture,
  exportProgram,
];
