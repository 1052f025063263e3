# Libraries with the std header know nothing of LibTorch, and are the only ones that ui may use.

include(base/sources.cmake)

sharpbox_library(sharpbox_base PCH std
  SOURCES ${SHARPBOX_PLAIN_BASE_SOURCES} base/clock.cpp base/encoding.cpp base/files.cpp
          base/hash.cpp base/message_json.cpp base/os_proxy_${system}.cpp base/os_sockets_${system}.cpp
          base/outputs.cpp base/random.cpp base/user_defaults.cpp base/work.cpp
  PUBLIC opencv_core Threads::Threads nlohmann_json::nlohmann_json
  PRIVATE ${ICONV_LIBRARY} uchardet ${XXHASH_LIBRARY} ${CMAKE_DL_LIBS})

sharpbox_library(sharpbox_device PCH std
  SOURCES device/digits.cpp device/doctor.cpp device/memory_model.cpp device/nvml.cpp device/probe.cpp
          device/report.cpp
  PUBLIC sharpbox_base
  PRIVATE opencv_imgproc ZLIB::ZLIB)

sharpbox_library(sharpbox_config PCH std
  SOURCES config/difference.cpp config/document.cpp config/kinds.cpp config/options.cpp
          config/overrides.cpp
          config/schema.cpp config/unknown_keys.cpp config/value.cpp config/yaml_editor.cpp
          config/yaml_paths.cpp config/yaml_reader.cpp config/yaml_writer.cpp
  PUBLIC sharpbox_base
  PRIVATE yaml-cpp::yaml-cpp)

sharpbox_library(sharpbox_imaging PCH std
  SOURCES imaging/bicubic.cpp imaging/colour_profile.cpp imaging/cut_outs.cpp imaging/image_cache.cpp
          imaging/image_decoder.cpp imaging/image_file.cpp imaging/image_folder.cpp
          imaging/likeness.cpp imaging/polygons.cpp imaging/tiff_reader.cpp imaging/tiling.cpp
          imaging/alignment.cpp imaging/quality.cpp imaging/video.cpp
  PUBLIC sharpbox_base opencv_imgproc opencv_imgcodecs
  PRIVATE clipper ${LCMS_LIBRARY} ${TIFF_LIBRARY} ${TURBOJPEG_LIBRARY})

# conda's OpenCV brings FFmpeg.
add_library(sharpbox_video MODULE imaging/video_module.cpp)
sharpbox_configure(sharpbox_video)
target_link_libraries(sharpbox_video PRIVATE opencv_core)
foreach(part avcodec avformat avutil swscale)
  find_library(${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(sharpbox_video PRIVATE ${${part}_LIBRARY})
endforeach()
find_path(FFMPEG_HEADERS libavcodec/avcodec.h REQUIRED)
target_include_directories(sharpbox_video SYSTEM PRIVATE "${FFMPEG_HEADERS}")
set_target_properties(sharpbox_video PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(sharpbox_imaging sharpbox_video)
set_source_files_properties(imaging/video.cpp PROPERTIES COMPILE_DEFINITIONS
                            "SHARPBOX_VIDEO_MODULE=\"sharpbox_video${CMAKE_SHARED_MODULE_SUFFIX}\"")

sharpbox_library(sharpbox_weights PCH std
  SOURCES weights/download.cpp weights/http.cpp weights/named_array.cpp weights/ncnn_file.cpp
          weights/onnx_file.cpp weights/onnx_layers.cpp
          weights/pdparams_file.cpp weights/pickle_reader.cpp weights/pickle_writer.cpp
          weights/pth_file.cpp weights/safetensors_file.cpp weights/weights_file.cpp
          weights/npz_file.cpp weights/zip_archive.cpp
  PUBLIC sharpbox_base
  PRIVATE ${ZIP_LIBRARY} ${CURL_LIBRARY} ${CRYPTO_LIBRARY}
          ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf opencv_dnn)

sharpbox_library(sharpbox_run PCH std
  SOURCES data/data_set.cpp data/exclusions.cpp data/histogram.cpp data/inspection.cpp data/overlaps.cpp
          data/patch_search.cpp data/repeats.cpp
          run/common_options.cpp run/data_source.cpp run/event_file.cpp run/fetch_weights.cpp
          run/hint_watcher.cpp run/hints.cpp run/launch.cpp run/machine_test.cpp run/memory_request.cpp
          run/metric_log.cpp run/path_checks.cpp run/previews.cpp run/project.cpp
          run/run_folder.cpp run/run_info.cpp run/run_layout.cpp run/run_log.cpp run/run_writer.cpp
          run/export_plan.cpp run/linked_settings.cpp run/queue.cpp run/run_list.cpp run/run_notes.cpp
  PUBLIC sharpbox_config sharpbox_device sharpbox_imaging sharpbox_weights)

sharpbox_library(sharpbox_compute PCH torch
  SOURCES compute/any_size.cpp compute/arena.cpp compute/batch_norm.cpp compute/build_facts.cpp
          compute/convolution.cpp
          compute/custom_gradient.cpp compute/gpu_${SHARPBOX_GPU}.cpp compute/gpu_scope.cpp
          compute/memory.cpp compute/memory_trials.cpp compute/modes.cpp compute/optimizer.cpp
          compute/placement.cpp compute/soap.cpp
          compute/precision.cpp compute/replica_group.cpp compute/resampling.cpp compute/stepper.cpp
          compute/step_graph.cpp compute/channels.cpp compute/focal_dice.cpp
          compute/channel_gates.cpp compute/epilogue.cpp compute/layer_norm.cpp
          compute/cpu/attention.cpp compute/cpu/depthwise.cpp compute/cpu/fourier.cpp
          compute/cpu/images.cpp compute/cpu/kernels_avx2.cpp compute/cpu/kernels_avx512.cpp
          compute/cpu/patches.cpp compute/cpu/pointwise.cpp compute/cpu/products.cpp compute/cpu/spectra.cpp
          compute/cpu/threads.cpp
          compute/cpu/winograd.cpp
  PUBLIC sharpbox_device
  PRIVATE libtorch)
# The program decides at run time whether to call these.
if(MSVC)
  set(avx2 /arch:AVX2)
  set(avx512 /arch:AVX512)
else()
  set(avx2 -mavx2 -mfma -O3)
  set(avx512 ${avx2} -mavx512f)
endif()
foreach(kind avx2 avx512)
  set_source_files_properties("compute/cpu/kernels_${kind}.cpp" PROPERTIES
                              COMPILE_OPTIONS "${${kind}}" SKIP_PRECOMPILE_HEADERS ON)
endforeach()

sharpbox_library(sharpbox_engine PCH torch
  SOURCES engine/batch_loader.cpp engine/benchmark.cpp engine/device.cpp engine/engine_task.cpp
          engine/export/graph_export.cpp engine/export/ncnn_runner.cpp engine/export/ncnn_writer.cpp
          engine/export/onnx_builder.cpp engine/export/onnx_writer.cpp engine/export/paddle_writer.cpp engine/export/trace.cpp
          engine/heartbeat.cpp engine/planner.cpp
          engine/process_group.cpp engine/replica.cpp engine/resident_data.cpp
          engine/resuming.cpp engine/run_recorder.cpp engine/step_log.cpp engine/tensors.cpp
          engine/trainer.cpp engine/training_state.cpp
  PUBLIC sharpbox_compute sharpbox_run
  PRIVATE libtorch)
if(WIN32)
  target_link_libraries(sharpbox_base PRIVATE shlwapi winhttp ws2_32)
endif()
if(SHARPBOX_NCCL)
  target_sources(sharpbox_engine PRIVATE engine/nccl.cpp)
else()
  target_sources(sharpbox_engine PRIVATE engine/no_nccl.cpp)
endif()
set_source_files_properties(engine/nccl.cpp PROPERTIES COMPILE_DEFINITIONS USE_C10D_NCCL)
set_source_files_properties(engine/process_group.cpp PROPERTIES COMPILE_DEFINITIONS USE_C10D_GLOO)

sharpbox_library(sharpbox_sr PCH std
  SOURCES sr/config/advice.cpp sr/config/checks.cpp sr/config/gan_checks.cpp sr/config/gan_schema.cpp
          sr/config/model_type.cpp sr/config/presets.cpp sr/config/recipe.cpp sr/config/schedule.cpp
          sr/config/linked_settings.cpp sr/config/rules.cpp sr/config/schema.cpp
          sr/config/dialect.cpp sr/config/network_offers.cpp sr/config/redux_checks.cpp
          sr/config/redux_schema.cpp
          sr/data/data.cpp sr/data/data_tools.cpp sr/data/degradation.cpp sr/data/demo_images.cpp
          sr/data/folder_layout.cpp sr/data/pairs.cpp sr/data/patches.cpp sr/data/slice_journal.cpp
          sr/data/slicer.cpp sr/data/use_patches.cpp
          sr/data/best_patches.cpp sr/data/mismatches.cpp sr/data/video_frames.cpp
          sr/inference/blind_test.cpp sr/metrics/chosen_metrics.cpp sr/metrics/folder_score.cpp
          sr/metrics/niqe.cpp
          sr/inference/comparison.cpp sr/inference/onnx_upscaler.cpp sr/inference/upscale_files.cpp
          sr/inference/deployment.cpp sr/inference/upscaler.cpp
          sr/metrics/metrics.cpp sr/metrics/scores.cpp sr/metrics/validator.cpp
          sr/models/architecture.cpp sr/models/compact.cpp sr/models/generators.cpp
          sr/models/losses.cpp sr/models/rcan.cpp sr/models/rrdb.cpp sr/models/weights.cpp
          sr/models/dat.cpp sr/models/float_arrays.cpp sr/models/omni_sr.cpp
          sr/models/other_networks.cpp sr/models/published.cpp sr/models/real_plksr.cpp
          sr/models/run_files.cpp sr/models/span.cpp sr/models/swin_ir.cpp sr/models/transformers.cpp
          sr/models/variants.cpp
  PUBLIC sharpbox_run)

sharpbox_library(sharpbox_det PCH std
  SOURCES det/config/advice.cpp det/config/checks.cpp det/config/presets.cpp det/config/schedule.cpp
          det/config/linked_settings.cpp det/config/rules.cpp det/config/schema.cpp
          det/data/augment.cpp det/data/crop_preview.cpp det/data/crops.cpp det/data/data.cpp det/data/data_tools.cpp
          det/data/demo_images.cpp det/data/samples.cpp det/data/scene.cpp det/data/targets.cpp
          det/inference/detector.cpp det/inference/inference_settings.cpp
          det/inference/inference_setup.cpp det/inference/input.cpp det/inference/onnx_detector.cpp
          det/inference/postprocess.cpp det/inference/previewer.cpp det/inference/scores.cpp
          det/inference/deployment.cpp det/inference/detect_files.cpp det/inference/snippets.cpp
          det/labels/box_edits.cpp det/labels/label_store.cpp det/labels/labelme.cpp
          det/labels/line_file.cpp det/labels/ppocr_label.cpp det/labels/review.cpp
          det/reading/box_reader.cpp det/reading/crop_set.cpp det/reading/recogniser.cpp
          det/labels/box_checks.cpp det/labels/icdar_labels.cpp
          det/labels/label_copy.cpp det/labels/label_file.cpp det/labels/label_line.cpp
          det/models/db_head.cpp det/models/fpn.cpp det/models/mobilenet_v3.cpp
          det/models/network_spec.cpp det/models/pp_lcnet_v3.cpp det/models/resnet.cpp
          det/models/pp_hgnet.cpp det/models/pp_lcnet_v4.cpp det/models/published.cpp det/models/weights.cpp
          det/tuning/mapped_set.cpp det/tuning/search.cpp det/tuning/set_scorer.cpp
          det/tuning/mapping.cpp det/tuning/tuned_values.cpp det/tuning/verdict.cpp
  PUBLIC sharpbox_run
  PRIVATE opencv_geometry)

sharpbox_library(sharpbox_models PCH std
    SOURCES models/enlarger.cpp models/export.cpp models/identify.cpp
    PUBLIC sharpbox_sr sharpbox_det)

sharpbox_library(sharpbox_sr_nn PCH torch
  SOURCES sr/nn/losses/losses.cpp sr/nn/losses/objective.cpp sr/nn/losses/perceptual.cpp
          sr/nn/losses/colour.cpp sr/nn/losses/colour_spaces.cpp sr/nn/losses/flip.cpp
          sr/nn/losses/structure.cpp sr/nn/losses/terms.cpp
          sr/nn/model.cpp sr/nn/model_file.cpp sr/nn/task.cpp
          sr/nn/networks/compact.cpp sr/nn/networks/dense_block.cpp sr/nn/networks/discriminators.cpp
          sr/nn/networks/feature_networks.cpp sr/nn/networks/generators.cpp
          sr/nn/networks/attention.cpp sr/nn/networks/dat.cpp sr/nn/networks/dunet.cpp
          sr/nn/networks/dysample.cpp sr/nn/networks/layers.cpp sr/nn/networks/network.cpp
          sr/nn/networks/omni_sr.cpp sr/nn/networks/rcan.cpp sr/nn/networks/real_plksr.cpp
          sr/nn/networks/rrdb.cpp sr/nn/networks/span.cpp sr/nn/networks/swin_ir.cpp
          sr/nn/networks/transformer_frame.cpp sr/nn/networks/feature_weights.cpp
          sr/nn/metrics/dists.cpp sr/nn/metrics/lpips.cpp sr/nn/metrics/meters.cpp
          sr/nn/training/basicsr_state.cpp sr/nn/training/degrader.cpp sr/nn/training/filters.cpp
          sr/nn/training/learner.cpp sr/nn/training/patch_previewer.cpp
  PUBLIC sharpbox_sr
  PRIVATE sharpbox_engine libtorch)

sharpbox_library(sharpbox_det_nn PCH torch
  SOURCES det/nn/losses/losses.cpp
          det/nn/model.cpp det/nn/model_file.cpp det/nn/task.cpp
          det/nn/networks/db_head.cpp det/nn/networks/db_net.cpp det/nn/networks/fpn.cpp
          det/nn/networks/layers.cpp det/nn/networks/mobilenet_v3.cpp det/nn/networks/parts.cpp
          det/nn/networks/pp_lcnet_v3.cpp det/nn/networks/resnet.cpp
          det/nn/networks/convolutions.cpp det/nn/networks/neck_layers.cpp
            det/nn/networks/pp_hgnet.cpp det/nn/networks/pp_lcnet_v4.cpp
            det/nn/onnx_import.cpp det/nn/training/learner.cpp
  PUBLIC sharpbox_det
  PRIVATE sharpbox_engine libtorch)
