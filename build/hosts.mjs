// npm run hosts [-- SYSTEM...]: koffi's binaries for SSH hosts, such as linux-arm64.
import { main } from './commands.mjs';
import { fetchHostBinaries } from './host-binaries.mjs';

await main(() => {
  const named = process.argv.slice(2);
  const fetched = fetchHostBinaries(named.length ? named : undefined);
  console.log(fetched.length ? `Fetched ${fetched.join(', ')}.` : 'Everything is up to date.');
});
