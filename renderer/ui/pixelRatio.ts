import { create } from 'zustand';

/** Changes with the window's zoom, and when it moves to another screen. */
export const usePixelRatio = create<number>(() => devicePixelRatio);

function watch(): void {
  usePixelRatio.setState(devicePixelRatio, true);
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watch, {
    once: true,
  });
}
watch();
