!include WinMessages.nsh

!macro editPath switch
  nsExec::ExecToLog '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -ExecutionPolicy Bypass -File "$INSTDIR\resources\path.ps1" ${switch}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend

!macro customInstall
  !insertmacro editPath ""
!macroend

!macro customUnInstall
  !insertmacro editPath "-Remove"
!macroend
