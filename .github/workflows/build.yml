name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

env:
  CLWB_ELECTRON: official
  CLWB_INSTALL: 'yes'
  # Nothing is signed.
  CSC_IDENTITY_AUTO_DISCOVERY: 'false'

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            clwb: release/linux-unpacked/clwb
          - os: windows-latest
            clwb: release/win-unpacked/bin/clwb.cmd
          - os: macos-latest
            clwb: release/mac-arm64/CL Workbench.app/Contents/Resources/clwb
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm run setup
      - run: npm run lint
      - run: npm run typecheck

      - name: Every test, on PoCL, Oclgrind and rusticl
        if: runner.os == 'Linux'
        run: npm test && npm run test:outside

      # These runners have no OpenCL driver and no OpenCL headers.
      - name: The tests that need no driver
        if: runner.os != 'Linux'
        run: |
          npx vitest run shared/ --exclude '**/error-codes.test.ts'
          npx playwright test e2e/security.spec.ts --grep-invert markup

      - run: npm run dist
      - name: The packed clwb starts
        env:
          CLWB: ${{ matrix.clwb }}
        run: '"$CLWB" explain -54 | grep CL_INVALID_WORK_GROUP_SIZE'
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          path: release/cl-workbench*
          if-no-files-found: error
