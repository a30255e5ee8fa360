@echo off
rem Runs clwb on the Node that is inside Electron.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\CL Workbench.exe" "%~dp0..\resources\app\dist\clwb.cjs" %*
exit /b %errorlevel%
