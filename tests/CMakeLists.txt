sharpbox_library(test_support PCH qt
  SOURCES support/command.cpp support/demo_runs.cpp support/fixtures.cpp support/small_project.cpp
  PUBLIC sharpbox_run Qt6::Test
  PRIVATE Qt6::Widgets)
target_compile_definitions(test_support PRIVATE
  SHARPBOX_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" SHARPBOX_PROGRAM="$<TARGET_FILE:sharpbox>")

set(test_environment QT_QPA_PLATFORM=offscreen CUDA_VISIBLE_DEVICES=-1 SHARPBOX_OFFLINE=1
                     "SHARPBOX_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
if(WIN32)
  file(TO_CMAKE_PATH "$ENV{WINDIR}/Fonts" fonts)
  list(APPEND test_environment QT_FORCE_STDERR_LOGGING=1 "QT_QPA_FONTDIR=${fonts}")
endif()

# sharpbox_test(FOLDER/NAME PCH libraries...) builds FOLDER/NAME_test.cpp.
function(sharpbox_test path pch)
  string(REPLACE "/" "_" name "${path}")
  if(pch STREQUAL "torch")
    set(header_library libtorch)
  else()
    set(header_library Qt6::Widgets)
  endif()
  sharpbox_program(${name}_test PCH ${pch} FOLDER tests SOURCES ${path}_test.cpp
                   LINK test_support ${header_library} ${ARGN})
  set_target_properties(${name}_test PROPERTIES AUTOMOC ON)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "${test_environment}")
endfunction()

sharpbox_test(base/base qt)
sharpbox_test(config/options qt)
sharpbox_test(config/yaml qt)
sharpbox_test(imaging/formats qt ${LCMS_LIBRARY} ${TIFF_LIBRARY})
sharpbox_test(imaging/imaging qt)
sharpbox_test(weights/download qt sharpbox_weights Qt6::Network ${CRYPTO_LIBRARY})
sharpbox_test(weights/pdparams_file qt sharpbox_weights)
sharpbox_test(weights/pth_file qt sharpbox_weights)
sharpbox_test(run/run_folder qt)
sharpbox_test(device/doctor qt)
sharpbox_test(compute/compute torch sharpbox_sr_nn)
sharpbox_test(compute/convolution torch sharpbox_sr_nn sharpbox_det_nn)
sharpbox_test(compute/layers torch sharpbox_sr_nn)
sharpbox_test(engine/engine torch sharpbox_engine)
sharpbox_test(sr/data qt sharpbox_sr)
sharpbox_test(sr/gan torch sharpbox_sr_nn)
sharpbox_test(sr/generators torch sharpbox_sr_nn)
sharpbox_test(sr/redux qt sharpbox_tasks)
sharpbox_test(sr/model_types qt sharpbox_tasks)
sharpbox_test(sr/networks torch sharpbox_sr_nn)
sharpbox_test(sr/rcan torch sharpbox_sr_nn)
sharpbox_test(sr/slicer qt sharpbox_sr)
sharpbox_test(sr/training qt sharpbox_tasks)
sharpbox_test(det/boxes qt sharpbox_det)
sharpbox_test(det/data qt sharpbox_det)
sharpbox_test(det/networks torch sharpbox_det_nn)
sharpbox_test(det/tuning qt sharpbox_det)
sharpbox_test(data/check qt sharpbox_tasks)
sharpbox_test(sr/material qt sharpbox_sr opencv_videoio)
sharpbox_test(det/editing qt sharpbox_tasks)
sharpbox_test(det/reading qt sharpbox_models)
sharpbox_test(e2e/labelling qt sharpbox_tasks sharpbox_ui)
sharpbox_test(e2e/real_judging qt sharpbox_det)
sharpbox_test(ui/sessions qt sharpbox_sessions)
sharpbox_test(ui/views qt sharpbox_ui)
sharpbox_test(e2e/comfort qt sharpbox_tasks sharpbox_ui)
sharpbox_test(e2e/command_line qt sharpbox_tasks)
sharpbox_test(e2e/compare qt sharpbox_tasks sharpbox_ui qcustomplot)
sharpbox_test(e2e/data_page qt sharpbox_tasks sharpbox_ui qcustomplot)
sharpbox_test(e2e/detection qt sharpbox_tasks)
sharpbox_test(e2e/devices qt sharpbox_tasks Qt6::Network)
sharpbox_test(e2e/honesty qt sharpbox_tasks)
sharpbox_test(e2e/journey qt sharpbox_tasks sharpbox_ui ${CMAKE_DL_LIBS})
sharpbox_test(e2e/kill qt sharpbox_tasks)
sharpbox_test(e2e/linked_settings qt sharpbox_tasks sharpbox_ui)
sharpbox_test(e2e/overwriting qt sharpbox_tasks)
sharpbox_test(e2e/real_data qt sharpbox_det)
sharpbox_test(e2e/runs_page qt sharpbox_tasks sharpbox_ui qcustomplot)
sharpbox_test(e2e/saving qt sharpbox_tasks)
sharpbox_test(e2e/stored_files torch sharpbox_tasks sharpbox_sessions Qt6::Widgets)
sharpbox_test(e2e/task_contract qt sharpbox_tasks)
sharpbox_test(e2e/tuning qt sharpbox_tasks sharpbox_ui qcustomplot)
sharpbox_test(e2e/window qt sharpbox_tasks sharpbox_ui qcustomplot)
sharpbox_test(project/include_rules qt)
sharpbox_test(project/option_pages qt sharpbox_tasks)
sharpbox_test(project/translation qt sharpbox_ui)

# It stands in for the C library's file calls, also in the libraries that the test loads.
if(WIN32)
    target_sources(e2e_journey_test PRIVATE support/slow_disk_windows.cpp)
else()
    target_sources(e2e_journey_test PRIVATE support/slow_disk_posix.cpp)
    set_target_properties(e2e_journey_test PROPERTIES ENABLE_EXPORTS ON)
endif()

# These sources define what gpu.h declares, so the linker leaves the real runtime's in its library.
add_library(stand_in_gpu OBJECT stand_in_gpu/kernels.cpp stand_in_gpu/memory.cpp
            stand_in_gpu/recording.cpp stand_in_gpu/runtime.cpp)
sharpbox_configure(stand_in_gpu)
target_precompile_headers(stand_in_gpu REUSE_FROM precompiled_torch)
target_link_libraries(stand_in_gpu PRIVATE sharpbox_device libtorch)
sharpbox_test(stand_in_gpu/tables torch sharpbox_tasks stand_in_gpu)
sharpbox_test(stand_in_gpu/training torch sharpbox_tasks stand_in_gpu)
sharpbox_test(sr/perceptual torch sharpbox_tasks stand_in_gpu)

add_library(stand_in_nvml MODULE device/stand_in_nvml.cpp)
sharpbox_configure(stand_in_nvml)
set_target_properties(stand_in_nvml PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
add_dependencies(device_doctor_test stand_in_nvml)
target_compile_options(device_doctor_test PRIVATE "-DSTAND_IN_NVML=\"$<TARGET_FILE:stand_in_nvml>\"")

# The kit and scripts/check-gpu run this on a card.
sharpbox_program(gpu_check PCH torch FOLDER tests SOURCES gpu/gpu_check.cpp
                 LINK sharpbox_sr_nn sharpbox_det_nn libtorch)
add_test(NAME gpu_check_on_cpu COMMAND gpu_check cpu)

# A processor with AVX-512 would never take the narrower path.
foreach(name compute_convolution compute_layers)
  add_test(NAME ${name}_avx2 COMMAND ${name}_test)
  set_tests_properties(${name}_avx2 PROPERTIES ENVIRONMENT ATEN_CPU_CAPABILITY=avx2)
endforeach()

set_tests_properties(e2e_real_data e2e_real_judging PROPERTIES SKIP_REGULAR_EXPRESSION "The real data is absent")

# Benchmarks print times and assert nothing, so they are run by hand. See docs/measurements.md.
foreach(name chart compare data frame label soak tuning)
  sharpbox_program(${name}_bench PCH qt FOLDER bench SOURCES bench/${name}_bench.cpp
                   LINK test_support sharpbox_tasks sharpbox_ui qcustomplot)
endforeach()
sharpbox_program(work_bench PCH std FOLDER bench SOURCES bench/work_bench.cpp LINK sharpbox_tasks)
foreach(name networks recompute)
  sharpbox_program(${name}_bench PCH torch FOLDER bench SOURCES bench/${name}_bench.cpp
                   LINK sharpbox_sr_nn libtorch)
endforeach()

sharpbox_program(screenshots PCH qt FOLDER tests SOURCES manual/screenshots.cpp
                 LINK test_support sharpbox_tasks sharpbox_ui)
set_target_properties(screenshots PROPERTIES AUTOMOC ON)

# The fuzz preset makes programs of these. Elsewhere they are only compiled, so that they do not rot.
foreach(name labels weights yaml)
  if(SHARPBOX_FUZZ)
    sharpbox_program(${name}_fuzz PCH std FOLDER fuzz SOURCES fuzz/${name}_fuzz.cpp
                     LINK sharpbox_det -fsanitize=fuzzer)
  else()
    sharpbox_library(${name}_fuzz PCH std SOURCES fuzz/${name}_fuzz.cpp PRIVATE sharpbox_det)
  endif()
endforeach()

# For the scripts in peers/, which need the other tools installed and so are no part of the suite.
sharpbox_program(peer_probe PCH torch FOLDER tests SOURCES peers/probe.cpp
                 LINK sharpbox_sr_nn sharpbox_det_nn libtorch)
sharpbox_program(sr_probe PCH torch FOLDER tests SOURCES peers/sr_probe.cpp
                 LINK sharpbox_sr_nn sharpbox_engine libtorch)
