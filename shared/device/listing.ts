import type { DeviceListing } from './model';

export function joinListings(listings: readonly DeviceListing[]): DeviceListing {
  // One driver may be registered twice, under two names.
  const devices = listings
    .flatMap((listing) => listing.devices)
    .filter((device, i, all) => all.findIndex(({ key }) => key === device.key) === i);
  return {
    platforms: listings.flatMap((listing) => listing.platforms),
    devices,
    properties: Object.assign({}, ...listings.map((listing) => listing.properties)),
    problems: listings.flatMap((listing) => listing.problems),
  };
}
