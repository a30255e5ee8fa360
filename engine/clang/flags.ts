import type { DeviceDescription } from '../../shared/device/model';
import type { ProgramSource } from '../protocol/requests';

/** What the driver's compiler defines each of these names as; `null` if it does not. */
export type DriverMacros = Readonly<Record<string, string | null>>;

/** The build options that change what a program means. No other reaches Clang. */
const MEANINGFUL = /^-cl-(?:single-precision-constant|fast-relaxed-math|finite-math-only)$/;
const LANGUAGE = /^-cl-std=(CL\d\.\d)$/i;

const CONDITION = /^[ \t]*#[ \t]*(?:el)?if(?:n?def)?\b((?:\\\r?\n|.)*)/gm;
const DEFINITION = /^[ \t]*#[ \t]*define[ \t]+(\w+)/gm;
const DRIVERS_OWN = /\b(?:_\w+|FP_FAST_\w+|POCL\w*|CL_(?!VERSION_)\w+)/g;
const KNOWN =
  /^__(?:has_\w+|opencl_c_\w+|(?:OPENCL_VERSION|IMAGE_SUPPORT|FAST_RELAXED_MATH|LINE|FILE)__|cplusplus)$/;

/** The names in the program's `#if`s that only the driver can decide, such as `__NV_CL_C_VERSION`. */
export function namesForDriver({ text, headers }: ProgramSource): string[] {
  const whole = [text, ...Object.values(headers)].join('\n');
  const own = new Set([...whole.matchAll(DEFINITION)].map(([, name]) => name));
  const names = [...whole.matchAll(CONDITION)].flatMap(
    ([, test]) => test!.match(DRIVERS_OWN) ?? [],
  );
  return [...new Set(names)].filter((name) => !own.has(name) && !KNOWN.test(name)).sort();
}

/** With no option, a driver takes the newest OpenCL C 1.x that it has, unless its macro says otherwise. */
function languageOf({ options }: ProgramSource, device: DeviceDescription, macros: DriverMacros) {
  const asked = options.map((option) => LANGUAGE.exec(option)?.[1]).filter(Boolean);
  const [, major, minor] = /^(\d)(\d)0$/.exec(macros.__OPENCL_C_VERSION__ ?? '') ?? [];
  const usual = device.languageVersion.major > 1 ? 2 : device.languageVersion.minor;
  return asked.at(-1)?.toUpperCase() ?? (major ? `CL${major}.${minor}` : `CL1.${usual}`);
}

/** Makes Clang read the program as this device's compiler does. */
export function flagsFor(
  source: ProgramSource,
  device: DeviceDescription,
  macros: DriverMacros,
): string[] {
  const language = languageOf(source, device, macros);
  const fp64 = device.fp64 ? ['cl_khr_fp64', '__opencl_c_fp64'] : [];
  const has = [...new Set([...device.extensions, ...device.features, ...fp64])].filter(
    (name) => /^\w+$/.test(name) && (language === 'CL3.0' || !name.startsWith('__opencl_c_')),
  );
  const defines: DriverMacros = {
    __OPENCL_VERSION__: `${device.version.major}${device.version.minor}0`,
    __IMAGE_SUPPORT__: device.images ? '1' : null,
    ...Object.fromEntries(has.map((name) => [name, '1'])),
    ...macros,
  };
  return [
    ...['-x', 'cl', `-cl-std=${language}`, '-I', '.'],
    ...['-target', device.addressBits === 32 ? 'spir' : 'spir64'],
    ...['-Xclang', `-cl-ext=${['-all', ...has.map((name) => `+${name}`)].join(',')}`],
    ...Object.entries(defines).flatMap(([name, value]) =>
      value === null ? [`-U${name}`] : [`-U${name}`, `-D${name}=${value}`],
    ),
    ...source.options.filter((option) => MEANINGFUL.test(option)),
    ...['-fno-caret-diagnostics', '-fno-color-diagnostics', '-fno-crash-diagnostics'],
  ];
}
