import type { Places } from '../../shared/ipc/settings';
import { messageOf } from '../../shared/problem';
import type { Engine } from '../pipeline';
import { installedDrivers } from '../supervisor/installed-drivers';
import { findOclgrindLibrary } from './check/oclgrind';

export const placesOf = async (engine: Engine): Promise<Omit<Places, 'userData'>> => ({
  clang: await engine.frontEnd.find().catch(messageOf),
  oclgrind: findOclgrindLibrary(),
  ssh: process.env.CLWB_SSH?.trim() || 'ssh',
  drivers: await installedDrivers(),
  data: engine.dataFolder,
});
