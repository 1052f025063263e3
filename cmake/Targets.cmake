# How our targets are declared. Each picks one of three precompiled headers: std, torch or qt.

function(sharpbox_configure target)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE ${SHARPBOX_WARNINGS})
endfunction()

function(sharpbox_precompiled_header kind)
  cmake_parse_arguments(arg "" "" "HEADERS;LINK" ${ARGN})
  set(source "${PROJECT_BINARY_DIR}/precompiled_${kind}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(precompiled_${kind} OBJECT "${source}")
  sharpbox_configure(precompiled_${kind})
  target_link_libraries(precompiled_${kind} PRIVATE ${arg_LINK})
  target_precompile_headers(precompiled_${kind} PRIVATE ${arg_HEADERS})
endfunction()

set(common_headers <algorithm> <chrono> <filesystem> <format> <fstream> <functional> <map> <mutex>
    <optional> <set> <string> <thread> <variant> <vector> <opencv2/core.hpp>)
sharpbox_precompiled_header(std HEADERS ${common_headers} LINK opencv_core)
sharpbox_precompiled_header(torch HEADERS ${common_headers} <torch/torch.h>
                            LINK opencv_core libtorch)
sharpbox_precompiled_header(qt HEADERS ${common_headers} <QtWidgets> LINK opencv_core Qt6::Widgets)

# sharpbox_library(NAME PCH kind SOURCES ... [PUBLIC ...] [PRIVATE ...])
function(sharpbox_library name)
  cmake_parse_arguments(arg "" "PCH" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  sharpbox_configure(${name})
  target_precompile_headers(${name} REUSE_FROM precompiled_${arg_PCH})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# sharpbox_program(NAME PCH kind FOLDER dir [TITLE text] SOURCES ... LINK ...)
function(sharpbox_program name)
  cmake_parse_arguments(arg "" "PCH;FOLDER;TITLE" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  sharpbox_windows_resources(${name} "${arg_TITLE}")
  sharpbox_configure(${name})
  target_precompile_headers(${name} REUSE_FROM precompiled_${arg_PCH})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${arg_FOLDER}")
endfunction()
