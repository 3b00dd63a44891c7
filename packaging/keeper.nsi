; The Windows installer. for_windows.py defines VERSION, BUNDLE, ICON and INSTALLER.

; Wine here runs only 64-bit programs. NSIS for Windows comes with only the 32-bit stub.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!endif
Unicode true
!include MUI2.nsh

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\brightline-keeper"
!define APPLICATION "Software\Classes\Applications\Keeper.exe"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Keeper for you alone. Your heroes stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Keeper.exe"

Name Keeper
OutFile "${INSTALLER}"
SetCompressor /SOLID lzma
ManifestDPIAware true
; For this user only, so that it needs no administrator.
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\Keeper"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The program goes first: Windows won't delete it while it runs, and then nothing else is touched.
!macro RemoveProgram
  again:
  Delete "$INSTDIR\Keeper.exe"
  IfFileExists "$INSTDIR\Keeper.exe" 0 gone
  MessageBox MB_RETRYCANCEL "Close Keeper first." /SD IDCANCEL IDRETRY again
  Abort
  gone:
  Delete "$INSTDIR\keeper-cli.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Keeper.lnk" "$INSTDIR\Keeper.exe"
  ; This offers Keeper under "Open with", and can't make it the program for every .json file.
  WriteRegStr HKCU "${APPLICATION}" FriendlyAppName Keeper
  WriteRegStr HKCU "${APPLICATION}\SupportedTypes" .json ""
  WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '"$INSTDIR\Keeper.exe" "%1"'
  WriteRegStr HKCU "${UNINSTALL}" DisplayName Keeper
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\Keeper.exe"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Keeper.lnk"
  Delete "$INSTDIR\Uninstall.exe"
  ; Only if it is empty, in case somebody has saved a hero there.
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APPLICATION}"
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
