# A project of its own, for a machine that has a card and little else. scripts/check-gpu builds it.
cmake_minimum_required(VERSION 3.18)
project(SharpboxGpuCheck LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
find_package(Threads REQUIRED)
include("${root}/cmake/LibTorch.cmake")
include("${root}/core/compute/sources.cmake")

set(sources ${SHARPBOX_PLAIN_BASE_SOURCES} ${SHARPBOX_PLAIN_DEVICE_SOURCES}
    ${SHARPBOX_COMPUTE_SOURCES})
list(TRANSFORM sources PREPEND "${root}/core/")
add_executable(gpu_check gpu_check.cpp ${sources})
target_include_directories(gpu_check PRIVATE "${root}")
target_precompile_headers(gpu_check PRIVATE <torch/torch.h>)
target_link_libraries(gpu_check PRIVATE libtorch Threads::Threads ${CMAKE_DL_LIBS})
