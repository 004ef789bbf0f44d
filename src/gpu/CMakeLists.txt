if(WELKIN_WITH_GPU)
  find_package(WgpuNative)
endif()

set(code_dir "${PROJECT_BINARY_DIR}/generated")
file(GLOB_RECURSE shader_inputs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*.wgsl"
                                                  "${PROJECT_SOURCE_DIR}/src/*_uniforms.hpp")
set(composer "${PROJECT_SOURCE_DIR}/cmake/ComposeShaders.cmake")
add_custom_command(
  OUTPUT "${code_dir}/gpu/shaders.cpp" "${code_dir}/gpu/shader_names.hpp" "${code_dir}/gpu/stage_shaders.hpp"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DSHADER_DIR=${PROJECT_BINARY_DIR}/shaders"
          "-DCODE_DIR=${code_dir}" "-DWITHOUT_CODE=${EMSCRIPTEN}" -P "${composer}"
  DEPENDS ${shader_inputs} "${composer}" shader_names.hpp.in shaders.cpp.in
          "${PROJECT_SOURCE_DIR}/cmake/ComposeStage.cmake" "${PROJECT_SOURCE_DIR}/src/api/stage/layout.hpp"
  COMMENT "Composing the shaders"
  VERBATIM)

# Plans need no graphics library.
welkin_layer(gpu SOURCES air_plan.cpp cloud_codes.cpp cloud_history.cpp cloud_plan.cpp display_plan.cpp
                         heavens_plan.cpp plan.cpp probe_plan.cpp replace_functions.cpp table_window.cpp
                         target_plan.cpp view_plan.cpp "${code_dir}/gpu/shaders.cpp"
                 USES core astronomy atmosphere lighting display scene)
target_include_directories(welkin_gpu PUBLIC "$<BUILD_INTERFACE:${code_dir}>")

if(WELKIN_WITH_GPU AND WgpuNative_FOUND)
  target_sources(welkin_gpu PRIVATE device.cpp error_scope.cpp executor.cpp host_target.cpp materials.cpp
                                    pipeline.cpp point_pass.cpp probe.cpp stopwatch.cpp)
  target_link_libraries(welkin_gpu PUBLIC WgpuNative::WgpuNative)
  set_target_properties(welkin_gpu PROPERTIES WELKIN_HAS_WEBGPU ON)
elseif(WELKIN_WITH_GPU)
  message(STATUS "Welkin is built without WebGPU, since wgpu-native was not found")
endif()
