# shellcheck shell=bash
# What the checks share. The caller sets $root to the checkout, and works there.

# shellcheck source=scripts/setup.sh
source "${root:?}/scripts/setup.sh"

# install_debian_packages NAME...: for the Windows checks, whose tools conda-forge lacks.
install_debian_packages() {
    ! dpkg-query --status "$@" >/dev/null 2>&1 || return 0
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    { "${apt[@]}" update && "${apt[@]}" install --yes --no-install-recommends "$@"; } >/dev/null ||
        fail "Debian's $* could not be installed." "Install them, or run this on Debian or Ubuntu."
}

install_check_tools() {
    create_environment "$root/.ci/environment.yml" "$deps/ci"
    PATH="$deps/ci/bin:$PATH"
}

# write_windows_flags FILE: what makes clang parse for Windows.
write_windows_flags() {
    local mingw
    mingw=$(x86_64-w64-mingw32-g++ -print-file-name=include)/c++
    # The libraries' headers are the Linux ones: LibTorch's export macros are emptied, and a stand-in
    # gives Qt the one header that it lacks.
    printf '"%s"\n' --target=x86_64-w64-mingw32 -nostdinc++ -O0 \
        -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32" \
        -idirafter "$deps/ci/x86_64-w64-mingw32/sysroot/usr/include" \
        -idirafter "$environment/include" -idirafter "$root/tests/windows/include" \
        -DC10_USING_CUSTOM_GENERATED_MACROS -DNOMINMAX -DWIN32_LEAN_AND_MEAN -DUNICODE -D_UNICODE \
        >"$1"
}
