/** Made by the build, from `worker/methods.ts` and every `tasks/NAME/worker/methods.ts`. */
declare module 'clwb:methods' {
  const modules: readonly Record<string, (params: unknown, report: unknown) => unknown>[];
  export default modules;
}
