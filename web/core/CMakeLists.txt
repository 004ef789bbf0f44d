# The core as WebAssembly. The top CMakeLists.txt comes here when Emscripten builds it.

# Of these, this folder has a browser's version: it has no threads, zone files or embedded assets.
set(src "${PROJECT_SOURCE_DIR}/src")
set_source_files_properties(
  "${src}/core/parallel.cpp" "${src}/astronomy/zone.cpp" "${src}/gpu/cloud_codes.cpp"
  "${PROJECT_BINARY_DIR}/src/assets/embedded.cpp"
  TARGET_DIRECTORY welkin_core welkin_astronomy welkin_gpu welkin_assets PROPERTIES HEADER_FILE_ONLY ON)
# Coordinates are numbers here, and Emscripten's libc++ has no from_chars for doubles.
set_source_files_properties("${src}/astronomy/place_text.cpp" TARGET_DIRECTORY welkin_astronomy
                            PROPERTIES HEADER_FILE_ONLY ON)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_executable(welkin_web ${sources} "${src}/api/exposure.cpp" "${src}/api/realtime_engine.cpp"
                          "${src}/io/scene_entry.cpp" "${src}/io/scene_reader.cpp")
welkin_compile_options(welkin_web)
set_target_properties(welkin_web PROPERTIES OUTPUT_NAME welkin SUFFIX .mjs UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(welkin_web PRIVATE welkin_gpu embind)
target_link_options(
  welkin_web PRIVATE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                     -sINCOMING_MODULE_JS_API=wasmBinary -sAUTO_NATIVE_LIBRARIES=0 --no-entry -Wno-version-check)
