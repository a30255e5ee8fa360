import { join } from 'node:path';
import { profileJob } from '../../engine';
import type { Profile, ProfileRequest } from '../../shared/profile/model';
import { makeFolder } from '../../testing/folders';
import type { BenchContext } from '../suite';

export function jobFile(source: string, job: object): string {
  const whole = { version: 1, sources: ['kernel.cl'], ...job };
  return join(makeFolder({ 'kernel.cl': source, 'job.clwb.json': whole }), 'job.clwb.json');
}

/** With NVIDIA's model, whatever the device. */
export async function profiled(
  { engine, device }: BenchContext,
  request: ProfileRequest,
): Promise<Profile> {
  const asked = { ...request, deviceKey: device.key, model: 'nvidia' as const };
  const { status, profile, problems } = await profileJob(engine, asked);
  if (status === 'ok' && profile?.lines.length) return profile;
  throw new Error(problems.map(({ message }) => message).join('\n'));
}
