name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint packaging/constraints.txt '.[bundle,ocr]'
      - run: python -m PyInstaller --noconfirm packaging/huellitas.spec
      - run: dist/huellitas/huellitas generate demo "$RUNNER_TEMP/demo.db"

      # An artifact keeps neither links nor permissions, so the bundle goes in an archive.
      - if: runner.os == 'macOS'
        run: tar -czf dist/huellitas-macos.tar.gz -C dist huellitas Huellitas.app

      # The runner's image has Inno Setup.
      - if: runner.os == 'Windows'
        name: Build the installer
        shell: pwsh
        run: |
          $version = python -c "import importlib.metadata as m; print(m.version('huellitas-desktop'))"
          iscc /Q "/DVersion=$version" packaging\huellitas.iss
      - if: runner.os == 'Windows'
        name: Install, import and uninstall
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Huellitas Desktop"
          $entry = "$env:APPDATA\Microsoft\Windows\Start Menu\Programs\Huellitas Desktop.lnk"
          function Invoke-Silently($program) {
            $done = Start-Process $program '/VERYSILENT /SUPPRESSMSGBOXES /NORESTART' -Wait -PassThru
            if ($done.ExitCode) { throw "$program ended with status $($done.ExitCode)" }
          }
          Invoke-Silently "$PWD\dist\huellitas-setup.exe"
          if (-not (Test-Path $entry)) { throw 'The Start menu has no entry' }
          Set-Content "$env:RUNNER_TEMP\products.csv" 'sku,name,price', '007,Collar,10.50'
          & "$folder\huellitas.exe" import "$env:RUNNER_TEMP\products.csv"
          if ($LASTEXITCODE) { throw 'The import failed' }
          Invoke-Silently "$folder\unins000.exe"
          if (Test-Path "$folder\huellitas.exe") { throw 'The program is still there' }
          if (-not (Test-Path "$env:LOCALAPPDATA\huellitas\huellitas.db")) { throw 'The data is gone' }

      - uses: actions/upload-artifact@v4
        with:
          name: huellitas-${{ runner.os }}
          path: dist/huellitas-*
          if-no-files-found: error
