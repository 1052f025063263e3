#!/usr/bin/env bash
# Collects real DLLs with the install rules, and runs a program that has no others. .ci/wine gives it
# MinGW, a Wine, and the folder where libraries.yml is installed.
set -euo pipefail

prefix=$1/Library
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
package="$WINEPREFIX/drive_c/package"
program="$package/bin/matrix_product.exe"
studio="$WINEPREFIX/drive_c/studio"

# shellcheck source=tests/windows/expect.sh
source "$root/tests/windows/expect.sh"

# collect MSVC_VERSION. There is no Qt here, so `true` stands for windeployqt. On Windows CMake searches
# System32 by itself, and here it is told to through the one folder that is spare.
collect() {
    cmake "-DCMAKE_INSTALL_PREFIX=$package" "-Dprograms=$program;$program" "-Dprefix=$prefix" \
        "-Dcompiler_version=$1" "-Dcompiler_runtime=$studio" \
        -Dwindeployqt=true "-Dtorch_folder=$WINEPREFIX/drive_c/windows/system32" \
        -DCMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM=windows+pe \
        -DCMAKE_GET_RUNTIME_DEPENDENCIES_TOOL=objdump \
        -DCMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND=x86_64-w64-mingw32-objdump \
        -P "$root/installer/Libraries.cmake"
}

# Wine has a VC runtime of its own, so running a program would not show that ours is missing.
has_runtime_of() {
    for name in vcruntime140{,_1,_threads} msvcp140{,_1,_2}; do
        cmp --silent "$1/$name.dll" "$package/bin/$name.dll" || return 1
    done
}

mkdir -p "$package/bin" "$studio"
for file in "$prefix"/bin/{vcruntime,msvcp}140*.dll; do
    cat "$file" <(echo "Visual Studio's") >"$studio/$(basename "$file")"
done
x86_64-w64-mingw32-g++ -std=c++20 -static -s "$root/tests/windows/matrix_product.cpp" \
    "$prefix/bin/libcblas.dll" -o "$program"

expect "the DLLs are collected" collect 19.30.30705.0
expect "an old Visual Studio gets conda's runtime" has_runtime_of "$prefix/bin"
expect "the system's DLLs are left out" test ! -e "$package/bin/kernel32.dll"
expect "the DLLs are enough" env WINEDEBUG=-all,err+module MKL_NUM_THREADS=2 wine "$program"

# run.cmd collects after every build, and then the program already has DLLs beside it.
expect "they are collected again" collect 19.99.40000.0
expect "a new Visual Studio gets its own runtime" has_runtime_of "$studio"
echo "The install rules for DLLs passed."
