; The Windows installer of the bundle in dist\huellitas, for Inno Setup 6.3 or later:
;   iscc /DVersion=0.2.0 packaging\huellitas.iss
; The shop's data is in %LOCALAPPDATA%\huellitas, which nothing here installs or removes.

[Setup]
; An upgrade finds the installed copy by this, so it never changes.
AppId=huellitas-desktop
AppName=Huellitas Desktop
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Huellitas Desktop
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
UninstallDisplayIcon={app}\huellitas-window.exe
WizardStyle=modern
SolidCompression=yes
SourceDir=..\dist
OutputDir=.
OutputBaseFilename=huellitas-setup

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "es"; MessagesFile: "compiler:Languages\Spanish.isl"

[Tasks]
Name: "desktop"; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; The libraries of the version before, which would otherwise be mixed with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "huellitas\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Huellitas Desktop"; Filename: "{app}\huellitas-window.exe"
Name: "{autodesktop}\Huellitas Desktop"; Filename: "{app}\huellitas-window.exe"; Tasks: desktop

[Run]
Filename: "{app}\huellitas-window.exe"; Description: "{cm:LaunchProgram,Huellitas Desktop}"; Flags: postinstall nowait skipifsilent
