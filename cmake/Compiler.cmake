# Flags for every target, and the warnings for our own.

find_program(CCACHE ccache)
if(CCACHE AND NOT MSVC)
  # Without this sloppiness ccache refuses every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}"
      "sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime")
endif()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN UNICODE _UNICODE _CRT_SECURE_NO_WARNINGS)
endif()

if(MSVC)
  # A shared precompiled header has other definitions than its users (4605, 4651), and 4702 reports
  # unreachable code inside the libraries' templates.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/utf-8;/bigobj;/permissive-;/Zc:__cplusplus;/Zc:preprocessor>"
                      "$<$<COMPILE_LANGUAGE:CXX>:/wd4605;/wd4651;/wd4702>")
  set(SHARPBOX_WARNINGS /W4)
  # MSVC is whichever release the user has, so a new warning stops only the checks.
  if(DEFINED ENV{CI})
    list(APPEND SHARPBOX_WARNINGS /WX)
  endif()
else()
  # Programs and libraries can share a precompiled header only if they agree on -fPIC.
  add_compile_options(-fPIC)
  set(SHARPBOX_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -Wnon-virtual-dtor -Wold-style-cast -Wno-missing-field-initializers -Werror)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
