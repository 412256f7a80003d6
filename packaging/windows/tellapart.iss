; Inno Setup's recipe. bundle.py runs it and passes Version. It needs no administrator.
#define Window "{app}\tellapart-window.exe"

[Setup]
AppId=Tellapart
AppName=Tellapart
AppVersion={#Version}
DefaultDirName={autopf}\Tellapart
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={#Window}
SourceDir=..\..\dist
OutputDir=.
OutputBaseFilename=Tellapart-{#Version}-setup
Compression=lzma2
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not be left among the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "tellapart\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Tellapart"; Filename: "{#Window}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.tellapart"; ValueType: string; ValueData: "Tellapart.Project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Tellapart.Project"; ValueType: string; ValueData: "Tellapart project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Tellapart.Project\DefaultIcon"; ValueType: string; ValueData: "{#Window},0"
Root: HKA; Subkey: "Software\Classes\Tellapart.Project\shell\open\command"; ValueType: string; ValueData: """{#Window}"" ""%1"""

[Run]
Filename: "{#Window}"; Description: "Start Tellapart"; Flags: nowait postinstall skipifsilent
