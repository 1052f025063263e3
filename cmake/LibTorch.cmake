# Defines the target `libtorch`. LibTorch's own CMake package is avoided, because with a CUDA build
# it demands nvcc and protobuf's headers, and we compile no CUDA code.

find_path(TORCH_INCLUDE_DIR ATen/ATen.h REQUIRED)
find_library(TORCH_C10_LIBRARY c10 REQUIRED)
find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
find_library(TORCH_CUDA_LIBRARY torch_cuda)

add_library(libtorch INTERFACE)
target_include_directories(libtorch SYSTEM INTERFACE
                           "${TORCH_INCLUDE_DIR}" "${TORCH_INCLUDE_DIR}/torch/csrc/api/include")
target_link_libraries(libtorch INTERFACE "${TORCH_CPU_LIBRARY}" "${TORCH_C10_LIBRARY}")

# The CUDA library registers itself when loaded. We call nothing in it, so a linker would drop it.
if(TORCH_CUDA_LIBRARY AND MSVC)
  target_link_libraries(libtorch INTERFACE "${TORCH_CUDA_LIBRARY}")
  target_link_options(libtorch INTERFACE "-INCLUDE:?warp_size@cuda@at@@YAHXZ")
elseif(TORCH_CUDA_LIBRARY)
  target_link_libraries(libtorch INTERFACE
      -Wl,--push-state,--no-as-needed "${TORCH_CUDA_LIBRARY}" -Wl,--pop-state)
endif()
