# Two small programs that lie apart from the libraries or outlast them, and so need none.

foreach(name launcher path)
  add_executable(sharpbox_${name} ${name}.cpp)
  target_compile_options(sharpbox_${name} PRIVATE ${SHARPBOX_WARNINGS})
  set_target_properties(sharpbox_${name} PROPERTIES MSVC_RUNTIME_LIBRARY MultiThreaded)
  if(MINGW)
    target_link_options(sharpbox_${name} PRIVATE -municode -static)
  endif()
endforeach()
set_target_properties(sharpbox_launcher PROPERTIES OUTPUT_NAME sharpbox)
set_target_properties(sharpbox_path PROPERTIES OUTPUT_NAME sharpbox-path)
sharpbox_windows_resources(sharpbox_launcher "Sharpbox command line")
sharpbox_windows_resources(sharpbox_path "Sharpbox PATH setting")
