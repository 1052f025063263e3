@echo off
rem Sets up, builds and starts Sharpbox. Everything lands in .deps\ and build\.
setlocal
set "root=%~dp0"
set "deps=%root%.deps"
set "environment=%deps%\env"

if "%~1"=="-h" goto usage
if "%~1"=="--help" goto usage
if "%~1"=="/?" goto usage
if "%~1"=="help" goto usage
if "%~1"=="build" goto build
if "%~1"=="test" goto test
if "%~1"=="package" goto package
if "%~1"=="" goto open
if exist "%~1" goto open
echo That is neither a command nor a config or run folder. 1>&2
call :usage 1>&2
exit /b 2

:usage
echo Usage: run [CONFIG or RUN]   set up, build and open the window
echo        run build             set up and build build\bin\sharpbox.exe and sharpbox-studio.exe
echo        run test [ARGS...]    set up, build and run the tests (ARGS go to ctest, e.g. -R yaml)
echo        run package           set up, build and write the installer into build\package
echo.
echo SHARPBOX_VARIANT=cpu or cuda picks the LibTorch build, and is remembered.
echo The default is cuda if there is an NVIDIA driver.
exit /b 0

:open
call :build
if errorlevel 1 exit /b 1
start "" "%root%build\bin\sharpbox-studio.exe" %*
exit /b 0

:build
call :make "sharpbox sharpbox-studio"
if errorlevel 1 exit /b 1
rem Windows looks for libraries beside a program.
cmake --install "%root%build" --prefix "%root%build" --component libraries >nul
if errorlevel 1 exit /b 1
echo ==^> Built build\bin\sharpbox.exe and build\bin\sharpbox-studio.exe
exit /b 0

:test
call :make all
if errorlevel 1 exit /b 1
cd /d "%root%"
ctest --preset windows-%variant% %2 %3 %4 %5 %6 %7 %8 %9
if errorlevel 1 exit /b 1
exit /b 0

:package
call :make sharpbox_package
exit /b %errorlevel%

:make
call :find_compiler
if errorlevel 1 exit /b 1
echo ==^> [1/3] Libraries
call :install_environment
if errorlevel 1 exit /b 1
set "PATH=%environment%\Library\bin;%environment%\bin;%environment%;%PATH%"
echo ==^> [2/3] Sources that conda-forge lacks
for %%n in (qcustomplot clipper) do (
    if not exist "%deps%\%%n\.complete" cmake -DNAME=%%n -P "%root%cmake\FetchSource.cmake"
    if not exist "%deps%\%%n\.complete" exit /b 1
)
echo ==^> [3/3] Build (several minutes the first time)
if not exist "%root%build\build.ninja" cmake -S "%root%." --preset windows-%variant% --log-level=WARNING
if not exist "%root%build\build.ninja" call :fail "CMake could not configure the build." "Delete build and .deps, then try again." & exit /b 1
rem Files that include LibTorch need 2 GB each.
if not defined CMAKE_BUILD_PARALLEL_LEVEL set "CMAKE_BUILD_PARALLEL_LEVEL=4"
cmake --build "%root%build" --target %~1
if errorlevel 1 call :fail "The build failed; the first error is above." "If memory ran out, set CMAKE_BUILD_PARALLEL_LEVEL=1." & exit /b 1
exit /b 0

:find_compiler
if "%VSCMD_ARG_TGT_ARCH%"=="x64" exit /b 0
set "vswhere=%ProgramFiles(x86)%\Microsoft Visual Studio\Installer\vswhere.exe"
set "studio="
if not exist "%vswhere%" goto no_compiler
for /f "usebackq delims=" %%p in (`call "%vswhere%" -latest -version 17 -products * -requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property installationPath`) do set "studio=%%p"
if not defined studio goto no_compiler
call "%studio%\VC\Auxiliary\Build\vcvars64.bat" >nul
exit /b %errorlevel%

:no_compiler
echo error: The C++ tools of Visual Studio 2022 or later are not installed. 1>&2
echo   fix: Run this, then try again: 1>&2
echo        winget install Microsoft.VisualStudio.2022.BuildTools --override "--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended" 1>&2
exit /b 1

:install_environment
if not exist "%deps%" mkdir "%deps%"
set "variant=%SHARPBOX_VARIANT%"
if not defined variant if exist "%deps%\variant" set /p variant=<"%deps%\variant"
if not defined variant nvidia-smi --list-gpus >nul 2>&1 && set "variant=cuda"
if not defined variant set "variant=cpu"
set "file="
if "%variant%"=="cpu" set "file=environment.yml"
if "%variant%"=="cuda" set "file=environment-cuda.yml"
if not defined file call :fail "SHARPBOX_VARIANT is not known." "Set it to cpu or cuda." & exit /b 1
findstr /v /c:"# Linux only" "%root%%file%" >"%deps%\windows.yml"
fc /b "%deps%\windows.yml" "%environment%\.stamp" >nul 2>&1
if not errorlevel 1 goto installed

set "manager="
for %%m in (conda mamba micromamba) do where /q %%m && set "manager=%%m"
if not defined manager call :download_manager
if not defined manager exit /b 1
rem A build folder remembers the libraries of the environment that configured it.
if exist "%root%build" rmdir /s /q "%root%build"
if exist "%environment%" rmdir /s /q "%environment%"
call "%manager%" env create --yes --prefix "%environment%" --file "%deps%\windows.yml"
if errorlevel 1 call :fail "The packages in %file% could not be installed." "Check the network and the free disk. To go on without the card: set SHARPBOX_VARIANT=cpu" & exit /b 1
copy /y "%deps%\windows.yml" "%environment%\.stamp" >nul
:installed
if defined SHARPBOX_VARIANT >"%deps%\variant" echo %variant%
exit /b 0

:download_manager
if not exist "%deps%\micromamba.exe" curl --fail --location --retry 2 --output "%deps%\micromamba.part" https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-win-64 && ren "%deps%\micromamba.part" micromamba.exe
if exist "%deps%\micromamba.exe" set "manager=%deps%\micromamba.exe"
if not defined manager call :fail "micromamba could not be downloaded." "Check the network and https_proxy, or install micromamba, mamba or conda."
exit /b 0

:fail
echo error: %~1 1>&2
echo   fix: %~2 1>&2
exit /b 0
