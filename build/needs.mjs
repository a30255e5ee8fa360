/** @typedef {import('./machine.mjs').Machine} Machine */
/** @typedef {'apt' | 'dnf' | 'pacman' | 'zypper'} PackageManager */

/**
 * Something that a Linux machine must have, with its package where a distribution has one.
 * @typedef {{ name: string, met: (machine: Machine) => boolean }
 *   & Partial<Record<PackageManager, string>>} Need
 */

/** @type {(name: string, apt: string, pacman: string) => Need} */
function library(name, apt, pacman) {
  // RPM finds the package that holds a library by itself.
  const rpm = `${name}()(64bit)`;
  return { name, met: (machine) => machine.hasLibrary(name), apt, pacman, dnf: rpm, zypper: rpm };
}

/** @type {(name: string, packages?: Partial<Need>) => Need} */
const program = (name, packages) => ({ name, met: (m) => m.hasProgram(name), ...packages });

/** @type {(name: string) => Record<PackageManager, string>} */
const everywhere = (name) => ({ apt: name, dnf: name, pacman: name, zypper: name });

/** For the system's own Python. @type {(name: string) => Need} */
function pythonModule(name) {
  const module = name.toLowerCase();
  return {
    name,
    met: (machine) =>
      ['/usr/lib', '/usr/lib64']
        .flatMap((lib) => machine.list(lib).map((entry) => `${lib}/${entry}`))
        .filter((folder) => /\/python3[\d.]*$/.test(folder))
        .flatMap((folder) => [`${folder}/dist-packages`, `${folder}/site-packages`])
        .some((folder) => machine.list(folder).includes(module)),
    ...everywhere(`python3-${module}`),
    pacman: `python-${module}`,
  };
}

/** @type {(part: string) => Need['met']} */
const hasDriver = (part) => (machine) =>
  machine.list('/etc/OpenCL/vendors').some((file) => file.endsWith('.icd') && file.includes(part));

export const OPENCL_LOADER = library('libOpenCL.so.1', 'ocl-icd-libopencl1', 'ocl-icd');
const POCL = { ...everywhere('pocl'), apt: 'pocl-opencl-icd' };

/** To run a kernel. @type {Need[]} */
export const OPENCL = [
  OPENCL_LOADER,
  {
    name: 'an OpenCL driver',
    // Where the environment picks the drivers, one more in the usual place would not be seen.
    met: (m) => Boolean(m.env.OCL_ICD_VENDORS || m.env.OCL_ICD_FILENAMES) || hasDriver('')(m),
    ...POCL,
  },
];

/** For Check. @type {Need} */
export const OCLGRIND = {
  name: 'Oclgrind',
  met: (machine) => Boolean(machine.env.CLWB_OCLGRIND) || machine.hasProgram('oclgrind'),
  apt: 'oclgrind',
};

/** For lints, navigation and inference. Debian's PoCL brings one with its version in its name. @type {Need} */
export const CLANG = {
  name: 'Clang',
  met: ({ env, hasProgram }) =>
    Boolean(env.CLWB_CLANG) ||
    ['clang', ...Array.from({ length: 20 }, (_, i) => `clang-${14 + i}`)].some(hasProgram),
  ...everywhere('clang'),
  // Debian 11 and Ubuntu 20.04 call an older one `clang`.
  apt: 'clang-15 | clang-16 | clang',
};

/** To open the window. These bring in the rest of what Electron links to. @type {Need[]} */
export const WINDOW = [
  library('libgtk-3.so.0', 'libgtk-3-0t64 | libgtk-3-0', 'gtk3'),
  library('libnss3.so', 'libnss3', 'nss'),
  library('libasound.so.2', 'libasound2t64 | libasound2', 'alsa-lib'),
  library('libgbm.so.1', 'libgbm1', 'mesa'),
  library('libdrm.so.2', 'libdrm2', 'libdrm'),
  library('libcups.so.2', 'libcups2t64 | libcups2', 'libcups'),
  {
    name: 'a font',
    met: (machine) => machine.list('/usr/share/fonts').length > 0,
    apt: 'fonts-dejavu-core',
    dnf: 'dejavu-sans-mono-fonts',
    pacman: 'ttf-dejavu',
    zypper: 'dejavu-fonts',
  },
];

/** To run every test. @type {Need[]} */
export const TESTS = [
  OPENCL_LOADER,
  ...WINDOW,
  { name: 'PoCL', met: hasDriver('pocl'), ...POCL },
  {
    name: 'rusticl',
    met: hasDriver('rusticl'),
    apt: 'mesa-opencl-icd',
    dnf: 'mesa-libOpenCL',
    pacman: 'opencl-mesa',
    zypper: 'Mesa-libRusticlOpenCL',
  },
  {
    name: 'the OpenCL headers',
    met: (machine) => machine.list('/usr/include/CL').includes('cl.h'),
    ...everywhere('opencl-headers'),
    apt: 'opencl-c-headers',
  },
  {
    ...library('libOpenCL.so', 'ocl-icd-opencl-dev', 'ocl-icd'),
    dnf: 'ocl-icd-devel',
    zypper: 'ocl-icd-devel',
  },
  {
    name: 'the C headers',
    met: (machine) => machine.list('/usr/include').includes('stdio.h'),
    ...everywhere('glibc-devel'),
    apt: 'libc6-dev',
    pacman: 'glibc',
  },
  program('cc', everywhere('gcc')),
  pythonModule('NumPy'),
  pythonModule('PyOpenCL'),
  program('ssh', { ...everywhere('openssh-clients'), apt: 'openssh-client', pacman: 'openssh' }),
  {
    name: 'sshd',
    // An ordinary user's PATH may lack /usr/sbin.
    met: (machine) => machine.hasProgram('sshd') || machine.list('/usr/sbin').includes('sshd'),
    ...everywhere('openssh-server'),
    pacman: 'openssh',
  },
  program('clinfo', everywhere('clinfo')),
  OCLGRIND,
  CLANG,
  program('llvm-dis', everywhere('llvm')),
  program('objdump', everywhere('binutils')),
  program('spirv-dis', everywhere('spirv-tools')),
  program('Xvfb', {
    apt: 'xvfb',
    dnf: 'xorg-x11-server-Xvfb',
    pacman: 'xorg-server-xvfb',
    zypper: 'xorg-x11-server-Xvfb',
  }),
];

/** What the Slurm that unpack.mjs unpacks links to, and what makes its network. @type {Need[]} */
const FOR_SLURM = [
  library('libhwloc.so.15', 'libhwloc15', 'hwloc'),
  library('libnuma.so.1', 'libnuma1', 'numactl'),
  library('liblz4.so.1', 'liblz4-1', 'lz4'),
  library('libpam.so.0', 'libpam0g', 'pam'),
  library('libreadline.so.8', 'libreadline8t64 | libreadline8', 'readline'),
  program('ip', { ...everywhere('iproute2'), dnf: 'iproute' }),
  program('nsenter', everywhere('util-linux')),
];

/** For --target: Clang's libraries, and those of the ocloc that unpack.mjs unpacks. @type {Need[]} */
const FOR_TARGETS = [
  {
    name: "AMD's device libraries",
    met: (machine) => machine.list('/usr/lib/x86_64-linux-gnu/amdgcn').includes('bitcode'),
    apt: 'rocm-device-libs',
  },
  {
    name: 'libclc',
    met: (machine) => machine.list('/usr/lib/clc').includes('nvptx64--nvidiacl.bc'),
    apt: 'libclc-15',
  },
  { name: "Intel's compiler", met: (m) => m.hasLibrary('libigc.so.1'), apt: 'libigc1' },
  { name: "Intel's front end", met: (m) => m.hasLibrary('libigdfcl.so.1'), apt: 'libigdfcl1' },
];

/** For Slurm, targets, and the applications that Capture is tested with. @type {Need[]} */
export const OUTSIDE_TESTS = [
  {
    name: "darktable's kernels",
    met: (machine) => machine.list('/usr/share/darktable/kernels').length > 0,
    ...everywhere('darktable'),
  },
  ...FOR_SLURM,
  ...FOR_TARGETS,
  {
    name: 'OpenCV for Python',
    met: (machine) =>
      machine.list('/usr/lib/python3/dist-packages').some((name) => name.startsWith('cv2')),
    apt: 'python3-opencv',
  },
  {
    name: 'CLBlast',
    met: (machine) => machine.list('/usr/include').includes('clblast_c.h'),
    apt: 'libclblast-dev',
    dnf: 'clblast-devel',
    pacman: 'clblast',
  },
];
