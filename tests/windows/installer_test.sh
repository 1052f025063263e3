#!/usr/bin/env bash
# Installs, upgrades and uninstalls a stand-in payload. .ci/wine gives it the MinGW build and a Wine.
set -euo pipefail

build=$1
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work="$WINEPREFIX/drive_c/work"
folder="$WINEPREFIX/drive_c/软件 A/Sharpbox"
windows_folder='C:\软件 A\Sharpbox'
entry='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Sharpbox'

# shellcheck source=tests/windows/expect.sh
source "$root/tests/windows/expect.sh"

# make_release NAME PART_BYTES
make_release() {
    mkdir -p "$work/$1"/{bin,cmd,docs}
    cp "$build/stand_in.exe" "$work/$1/bin/sharpbox.exe"
    cp "$build/stand_in.exe" "$work/$1/bin/sharpbox-studio.exe"
    cp "$build/installer/sharpbox-path.exe" "$work/$1/bin"
    cp "$build/installer/sharpbox.exe" "$work/$1/cmd"
    echo "$1" >"$work/$1/docs/说明 $1.md"
    for name in cublas cudnn "only-$1"; do head -c 1500000 <(yes "$1") >"$work/$1/bin/$name.dll"; done
    cmake "-DPAYLOAD=$work/$1" "-DOUTPUT=$work/$1.exe" "-DPART_BYTES=$2" \
        -P "$root/installer/windows/MakeInstaller.cmake"
}

# registry KEY NAME prints a value, as the export writes it.
registry() {
    wine reg export "$1" 'C:\work\key.reg' /y >/dev/null &&
        iconv -f utf-16 "$work/key.reg" | tr -d '\r' | sed -z 's/\\\n *//g' | grep "^\"$2\"="
}
user_path() {
    registry 'HKCU\Environment' Path | sed 's/.*://; s/,00,00$//; s/^/,/; s/,/\\x/g' |
        { printf %b "$(cat)" | iconv -f utf-16le; }
}
has_release() { diff -r -x uninstall.exe -x experiments "$work/$1" "$folder"; }
has_shortcut() { [[ -n $(find "$WINEPREFIX/drive_c/users" -name Sharpbox.lnk) ]]; }

make_release old 100000000
make_release new 2500000
expect "a small payload is one file" test ! -e "$work/old-1.part"
expect "a large payload is split" test -e "$work/new-2.part"
long_path="%USERPROFILE%\\bin$(printf ';C:\\some\\folder\\%d' {1..200});"
wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$long_path" /f >/dev/null

# NSIS wants /D without quotes, which Wine would put around a whole argument that has a space.
expect "it installs" wine "$work/old.exe" /S /ADDTOPATH "/D=${windows_folder% *}" "${windows_folder#* }"
expect "every file is there" has_release old
expect "the Start menu has it" has_shortcut
expect "the list of programs has it" registry "$entry" UninstallString >/dev/null
expect "a long PATH is kept whole" test "$(user_path)" = "$long_path;$windows_folder\\cmd"
status=0
said=$(wine "$folder/cmd/sharpbox.exe" '票据 1' 'a"b' '') || status=$?
expect "the launcher passes arguments on" test "$(tr -d '\r' <<<"$said")" = $'票据 1\na"b'
expect "the launcher passes the status on" test "$status" = 3
mkdir -p "$folder/bin/experiments" && echo weights >"$folder/bin/experiments/run.pth"

coproc running { wine "$folder/bin/sharpbox.exe" wait || true; }
read -r <&"${running[0]}"
expect "an upgrade refuses while Sharpbox runs" fails wine "$work/new.exe" /S
echo >&"${running[1]}" && wait
mv "$work/new-2.part" "$work/whole.part"
expect "an upgrade refuses without a part" fails wine "$work/new.exe" /S
head -c -20 "$work/whole.part" >"$work/new-2.part"
expect "an upgrade refuses a damaged part" fails timeout 60 wine "$work/new.exe" /S
expect "refused upgrades change nothing" has_release old
mv "$work/whole.part" "$work/new-2.part"

expect "it upgrades" wine "$work/new.exe" /S
expect "the new files replace all the old, in place" has_release new
expect "the PATH has it once" test "$(user_path)" = "$long_path;$windows_folder\\cmd"

expect "it uninstalls" wine "$folder/uninstall.exe" /S
# The uninstaller goes on from a copy of itself.
wineserver --wait
expect "only the user's run is left" test "$(find "$folder" -type f)" = "$folder/bin/experiments/run.pth"
expect "the Start menu is clean" fails has_shortcut
expect "the list of programs is clean" fails registry "$entry" UninstallString
expect "the PATH is as it was" test "$(user_path)" = "$long_path"
echo "The installer passed."
