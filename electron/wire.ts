/** The Electron channels that carry every call and event of the contract. */
export const WIRE = {
  invoke: 'clwb:invoke',
  cancel: 'clwb:cancel',
  progress: 'clwb:progress',
  /** Apart from `invoke`, so that only the preload script can name a path here. */
  drop: 'clwb:drop',
  event: 'clwb:event',
} as const;
