# Runs at install time. It copies each library that the programs need, and none that the system has.

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
set(target "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# No linker records these: MKL picks its kernels for the processor, and CUDA loads parts on demand.
set(loaded_later mkl_core mkl_intel_lp64 mkl_intel_thread mkl_def mkl_mc3 mkl_avx* mkl_vml_*)
if(windeployqt)
  # Nor these: the BLAS and LAPACK DLLs only forward to mkl_rt, and MKL asks by name for libiomp5md,
  # which forwards to libomp.
  list(APPEND loaded_later mkl_rt libiomp5md libomp)
endif()
if(has_cuda)
  list(APPEND loaded_later cudnn* nvrtc* nvJitLink* caffe2_nvrtc torch_cuda_linalg)
endif()
file(GLOB nvidia_folders "${torch_folder}/../../nvidia/*/lib")
set(folders "${torch_folder}" "${prefix}/lib" "${prefix}/bin" ${nvidia_folders})
set(modules "")
foreach(folder IN LISTS folders)
  foreach(name IN LISTS loaded_later)
    file(GLOB found "${folder}/lib${name}.so*" "${folder}/${name}.dll" "${folder}/${name}.*.dll")
    list(APPEND modules ${found})
  endforeach()
endforeach()
list(REMOVE_DUPLICATES modules)

set(plugin_folder "${target}/lib/qt6/plugins")
if(windeployqt)
  list(GET programs 1 studio)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${windeployqt}" --release --no-libraries
      --no-translations --no-compiler-runtime --no-opengl-sw --no-system-d3d-compiler
      --skip-plugin-types generic,networkinformation,styles,tls
      --dir "${target}/bin" --plugindir "${plugin_folder}" "${studio}")
  file(GLOB_RECURSE plugins "${plugin_folder}/*.dll")
  set(destination "${target}/bin")
  # The VC runtime has to be as new as every compiler that built a part, so the newer of conda's and
  # Visual Studio's is taken. CMake's own list of its files lacks vcruntime140_threads, which LibTorch needs.
  file(GLOB runtime_record "${prefix}/../conda-meta/vc14_runtime-*.json")
  string(REGEX REPLACE ".*vc14_runtime-14\\.([0-9]+).*" "19.\\1.99999" newest_served "${runtime_record}")
  set(runtime "${prefix}/bin")
  if(compiler_version VERSION_GREATER newest_served)
    set(runtime "${compiler_runtime}")
  endif()
  if(NOT EXISTS "${runtime}/vcruntime140.dll")
    message(FATAL_ERROR "The VC runtime was not found in '${runtime}'. Repair Visual Studio's C++ tools, "
                        "or delete .deps/env.")
  endif()
  file(GLOB found "${runtime}/vcruntime140*.dll" "${runtime}/msvcp140*.dll" "${runtime}/concrt140.dll")
  list(APPEND modules ${found})
  set(system_names "^(api|ext)-ms-" "^(nvcuda|nvml|ucrtbase|vcruntime|msvcp|concrt)")
  set(system_paths "[Ww][Ii][Nn][Dd][Oo][Ww][Ss][/\\\\][Ss][Yy][Ss][Tt][Ee][Mm]32")
else()
  set(plugins "")
  foreach(name platforms/libqxcb platforms/libqwayland* platforms/libqoffscreen imageformats/libqsvg
               iconengines/* platforminputcontexts/* platformthemes/* wayland-decoration-client/*
               wayland-shell-integration/libxdg-shell)
    file(GLOB found "${qt_plugins}/${name}.so")
    get_filename_component(kind "${name}" DIRECTORY)
    file(INSTALL ${found} DESTINATION "${plugin_folder}/${kind}" MESSAGE_NEVER)
    list(APPEND plugins ${found})
  endforeach()
  set(destination "${target}/lib")
  set(system_names "^(ld-linux|lib(c|m|dl|rt|pthread|resolv|util|cuda|nvidia-ml)\\.so)")
  set(system_paths "^/(usr/)?lib")
endif()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${modules} ${plugins}
     DIRECTORIES ${folders} PRE_EXCLUDE_REGEXES ${system_names} POST_EXCLUDE_REGEXES ${system_paths}
     RESOLVED_DEPENDENCIES_VAR needed UNRESOLVED_DEPENDENCIES_VAR missing
     CONFLICTING_DEPENDENCIES_PREFIX twins)
if(missing)
  message(FATAL_ERROR "These libraries were not found in ${folders}: ${missing}")
endif()
# One name in two places is the same file, reached by two paths or copied by an earlier install.
foreach(name IN LISTS twins_FILENAMES)
  list(GET twins_${name} 0 first)
  list(APPEND needed "${first}")
endforeach()
file(INSTALL ${needed} ${modules} DESTINATION "${destination}" FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
