; Inno Setup's script. for_windows.py defines Version, Bundle and Icon.

[Setup]
AppId=brightline-keeper
AppName=Keeper
AppVersion={#Version}
; For this user only, so that it needs no administrator.
PrivilegesRequired=lowest
DefaultDirName={autopf}\Keeper
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayName=Keeper
UninstallDisplayIcon={app}\Keeper.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Keeper"; Filename: "{app}\Keeper.exe"

[Registry]
; OpenWithProgids offers Keeper under "Open with", and leaves the default for .json alone.
Root: HKA; Subkey: "Software\Classes\.json\OpenWithProgids"; ValueType: string; ValueName: "Keeper.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\Keeper.File"; ValueType: string; ValueData: "Keeper file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Keeper.File\DefaultIcon"; ValueType: string; ValueData: "{app}\Keeper.exe,0"
Root: HKA; Subkey: "Software\Classes\Keeper.File\shell\open"; ValueType: string; ValueName: "FriendlyAppName"; ValueData: "Keeper"
Root: HKA; Subkey: "Software\Classes\Keeper.File\shell\open\command"; ValueType: string; ValueData: """{app}\Keeper.exe"" ""%1"""

[Run]
Filename: "{app}\Keeper.exe"; Description: "Open Keeper"; Flags: nowait postinstall skipifsilent
