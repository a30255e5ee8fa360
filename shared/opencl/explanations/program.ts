import { badHandle, type Entries, LAUNCH } from './entry';

export const PROGRAM_ERRORS = {
  CL_COMPILER_NOT_AVAILABLE: {
    meaning: 'The device has no compiler for source code.',
    causes: [
      'It is an FPGA or an embedded device that takes only binaries.',
      "The driver's compiler library is missing, as in a container given only part of the driver.",
    ],
    advice: ['Load a binary built offline, or reinstall the whole driver.'],
  },
  CL_BUILD_PROGRAM_FAILURE: {
    meaning: 'The program did not compile or link.',
    causes: [
      'The source has an error, or uses a macro that no -D option defines.',
      'An included file is not on the -I path.',
      'It uses double, half or a newer OpenCL C without the extension or the -cl-std option.',
    ],
    advice: ['Read the build log (CL_PROGRAM_BUILD_LOG), starting at its first error.'],
  },
  CL_COMPILE_PROGRAM_FAILURE: {
    meaning: 'The source did not compile.',
    causes: [
      "The source has an error, or a header's name differs from the one given to clCompileProgram.",
    ],
    advice: ['Read the build log (CL_PROGRAM_BUILD_LOG), starting at its first error.'],
  },
  CL_LINKER_NOT_AVAILABLE: {
    meaning: 'The device has no linker.',
    causes: ['It is an embedded device whose CL_DEVICE_LINKER_AVAILABLE is false.'],
    advice: ['Load a binary that was linked offline.'],
  },
  CL_LINK_PROGRAM_FAILURE: {
    meaning: 'The compiled programs did not link.',
    causes: [
      'A function is declared but defined nowhere, or is defined twice.',
      'A function marked inline but not static has no definition to link against.',
    ],
    advice: ['Read the build log of the program that clLinkProgram returned.'],
  },
  CL_KERNEL_ARG_INFO_NOT_AVAILABLE: {
    meaning: "The driver kept no names or types for the kernel's arguments.",
    causes: ['The program was built without -cl-kernel-arg-info, or loaded from a binary.'],
    advice: ['Build from source with -cl-kernel-arg-info.'],
  },
  CL_INVALID_BINARY: {
    meaning: 'The program binary does not suit this device.',
    causes: [
      'It was saved from another device or another version of the driver.',
      'It was cut short, or written in text mode.',
      [
        /BuildProgram/,
        'On NVIDIA, the assembler rejected the generated code: the build log says why.',
      ],
    ],
    advice: ['Rebuild from source, and key any cache by device name and driver version.'],
  },
  CL_INVALID_BUILD_OPTIONS: {
    meaning: 'The compiler rejected the build options.',
    causes: [
      'An option is misspelt or belongs to another vendor, as -cl-nv-verbose does.',
      'A path or a -D value has a space, and was split in two.',
      '-cl-std names a version that the device lacks.',
    ],
    advice: ['Remove options one at a time. The build log often names the bad one.'],
  },
  CL_INVALID_PROGRAM: badHandle('program', 'clCreateProgramWithSource'),
  CL_INVALID_PROGRAM_EXECUTABLE: {
    meaning: 'The program has not been built for this device.',
    causes: [
      'clBuildProgram failed unnoticed, or was never called: a binary needs it too.',
      [LAUNCH, "The program was built for other devices than the queue's."],
    ],
    advice: ['Build for every device that runs the kernel, and check the status.'],
  },
  CL_INVALID_KERNEL_NAME: {
    meaning: 'The program has no kernel of that name.',
    causes: [
      'The name is misspelt, or the function lacks __kernel.',
      'An #if left the kernel out, or the source was empty.',
    ],
    advice: ['Compare with CL_PROGRAM_KERNEL_NAMES. "clwb inspect FILE" lists them.'],
  },
  CL_INVALID_KERNEL_DEFINITION: {
    meaning: "The kernel's parameters differ between the program's devices.",
    causes: ['Macros or options give it another signature on one device.'],
    advice: ['Use a program for each device.'],
  },
  CL_INVALID_COMPILER_OPTIONS: {
    meaning: 'clCompileProgram rejected its options.',
    causes: ['An option is misspelt, belongs to another vendor, or is for the linker.'],
    advice: ['Remove options one at a time, and give linker options to clLinkProgram.'],
  },
  CL_INVALID_LINKER_OPTIONS: {
    meaning: 'clLinkProgram rejected its options.',
    causes: [
      'A compiler option such as -D or -I was given to the linker.',
      '-enable-link-options was given without -create-library.',
    ],
    advice: ['Give the linker only library and math options.'],
  },
  CL_INVALID_SPEC_ID: {
    meaning: 'The module has no specialisation constant with that id.',
    causes: ['The id is wrong, or the optimiser removed an unused constant.'],
    advice: ['Look for the SpecId decorations in the output of spirv-dis.'],
  },
} satisfies Entries;
