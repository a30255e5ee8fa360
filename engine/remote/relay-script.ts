/** A command over SSH skips the part of .bashrc in which version managers put Node on the PATH. */
const NODES = [
  '"$CLWB_NODE"',
  'node',
  'nodejs',
  '"$HOME"/.local/bin/node',
  '"$HOME"/.nvm/versions/node/*/bin/node',
  '"$HOME"/.volta/bin/node',
  '"$HOME"/.local/share/fnm/aliases/default/bin/node',
  '"$HOME"/.local/share/mise/shims/node',
  '/opt/homebrew/bin/node',
];

/** Printed, with the version of any older Node, where none will do. */
export const NO_NODE = 'clwb-no-node';

/** Runs the program that comes first on standard input. */
const loader = (bytes: number) =>
  `const relay=Buffer.alloc(${bytes});` +
  'for(let n=0;n<relay.length;)n+=fs.readSync(0,relay,n,relay.length-n)||process.exit(1);' +
  'eval(String(relay))';

/** Finds Node and starts the relay. One line with no quote, backslash or "!" inside, which every login shell then reads alike. */
export const relayScript = (relayBytes: number) =>
  `for node in ${NODES.join(' ')}; do v=$("$node" -v 2>/dev/null </dev/null); ` +
  `case $v in v1[89].*|v[2-9][0-9].*) exec "$node" -e "${loader(relayBytes)}";; v*) old=$v;; esac; ` +
  `done; echo "${NO_NODE} $old" >&2; exit 1`;
