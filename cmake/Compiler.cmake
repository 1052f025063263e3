# Flags for every target, and the warnings for our own.

find_program(CCACHE ccache)
if(CCACHE)
  # Without this sloppiness ccache refuses every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}"
      "sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime")
endif()

if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive-)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  set(SHARPBOX_WARNINGS /W4 /WX)
else()
  # Programs and libraries can share a precompiled header only if they agree on -fPIC.
  add_compile_options(-fPIC)
  set(SHARPBOX_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -Wnon-virtual-dtor -Wold-style-cast -Wno-missing-field-initializers -Werror)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
