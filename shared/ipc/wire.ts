/** The Electron channels that carry every call and event of the contract. */
export const WIRE = {
  invoke: 'clwb:invoke',
  cancel: 'clwb:cancel',
  progress: 'clwb:progress',
  event: 'clwb:event',
} as const;
