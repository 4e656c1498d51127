@echo off
rem Double-click this to install Kings Corner, set it up the first time, and run it.
setlocal
title Kings Corner
pushd "%~dp0"
if not exist main.py (
    echo Unpack the whole ZIP first: right-click it, and choose Extract All.
    goto failed
)

rem A copy of pyproject.toml marks a finished install, and shows when an upgrade needs another.
.venv\Scripts\python.exe -c "import filecmp; exit(not filecmp.cmp('pyproject.toml', '.venv/installed.toml'))" 2>nul
if %errorlevel%==0 goto run
.venv\Scripts\python.exe -c "import pip" 2>nul
if %errorlevel%==0 goto install

set "PYTHON=py -3"
%PYTHON% -c "import sys; exit(sys.version_info < (3, 11))" >nul 2>nul
if not %errorlevel%==0 set "PYTHON=python"
%PYTHON% -c "import sys; exit(sys.version_info < (3, 11))" >nul 2>nul
if not %errorlevel%==0 (
    echo Install Python 3.11 or newer from python.org, then start this again.
    goto failed
)
%PYTHON% -m venv --clear .venv
if not %errorlevel%==0 goto failed

:install
echo Installing. This can take a few minutes.
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check -r requirements.txt
if not %errorlevel%==0 goto failed
copy /y pyproject.toml .venv\installed.toml >nul

:run
.venv\Scripts\python.exe main.py %*
if %errorlevel%==0 exit /b 0

:failed
pause
exit /b 1
