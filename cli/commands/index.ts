import type { CliCommand } from '../command';
import { devices } from './devices';
import { explain } from './explain';
import { inspect } from './inspect';
import { run } from './run';

export const COMMANDS: readonly CliCommand[] = [devices, explain, inspect, run];
