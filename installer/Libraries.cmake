# Runs at install time. It copies each library that the programs need, and none that the system has.

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
set(target "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# No linker records these: MKL picks its kernels for the processor, and CUDA loads parts on demand.
set(loaded_later mkl_core mkl_intel_lp64 mkl_intel_thread mkl_def mkl_mc3 mkl_avx* mkl_vml_*)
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
  # The VC runtime has its own install rule.
  set(system_names "^(api|ext)-ms-" "^(nvcuda|ucrtbase|vcruntime|msvcp|concrt)")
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
