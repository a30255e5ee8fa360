import type { CliCommand } from '../command';
import { devices } from './devices';
import { explain } from './explain';
import { run } from './run';

export const COMMANDS: readonly CliCommand[] = [devices, explain, run];
