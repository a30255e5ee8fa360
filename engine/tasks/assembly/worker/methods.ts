import type { BuildRequest } from '../../../protocol/requests';
import { programFor } from '../../../worker/programs';

/** What the driver made of a request that has been through `build`. */
export const binary = (request: BuildRequest): Uint8Array =>
  programFor(request).program.getBinaries()[0] ?? new Uint8Array();
