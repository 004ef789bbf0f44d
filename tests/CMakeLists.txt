find_package(GTest REQUIRED)
include(GoogleTest)

add_library(welkin_test_support STATIC support/data.cpp)
welkin_compile_options(welkin_test_support)
target_include_directories(welkin_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(welkin_test_support PRIVATE WELKIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(welkin_test_support PUBLIC GTest::gtest)

# Most of a GPU test is the compiling of its shaders, which LLVM's optimiser would double.
# Tests run on the environment's own software Vulkan: other builds of it give wrong timestamps.
if(WELKIN_LAVAPIPE)
  set(test_environment ENVIRONMENT "VK_DRIVER_FILES=${WELKIN_LAVAPIPE}"
                       ENVIRONMENT_MODIFICATION "GALLIVM_PERF=set:nopt")
endif()

# welkin_test(<folder> [ONE_PROCESS] <library>...): one program, <folder>_test, from every source file of the
# folder. With ONE_PROCESS its tests run together, and so compile their shaders once.
function(welkin_test folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg ONE_PROCESS "" "")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(${folder}_test ${sources})
  welkin_compile_options(${folder}_test)
  # Tests spend their time in the library, and compile twice as fast like this.
  target_compile_options(${folder}_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_link_libraries(${folder}_test PRIVATE ${arg_UNPARSED_ARGUMENTS} welkin_test_support GTest::gmock_main)
  set_property(DIRECTORY APPEND PROPERTY WELKIN_TESTS ${folder}_test)
  if(arg_ONE_PROCESS)
    add_test(NAME ${folder} COMMAND ${folder}_test)
    set_tests_properties(${folder} PROPERTIES TIMEOUT 400 COST 100 ${test_environment})
  else()
    gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 200 ${test_environment})
  endif()
endfunction()

welkin_test(core welkin::core)

# astronomy
welkin_test(astronomy welkin::astronomy)

# atmosphere
welkin_test(atmosphere welkin::atmosphere)

# display
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(libjpeg-turbo REQUIRED)
add_library(welkin_test_images STATIC support/images.cpp)
welkin_compile_options(welkin_test_images)
target_link_libraries(welkin_test_images PUBLIC welkin::core welkin_test_support
                                         PRIVATE OpenEXR::OpenEXR PNG::PNG libjpeg-turbo::turbojpeg)
welkin_test(display welkin::display)
welkin_test(image_file welkin::io welkin_test_images)

# scene
welkin_test(scene welkin::scene)

# gpu
welkin_test(plan welkin::gpu)
if(TARGET WgpuNative::WgpuNative)
  welkin_test(gpu ONE_PROCESS welkin::api)
  welkin_test(embedding welkin::api)
  target_sources(embedding_test PRIVATE gpu/machine.cpp)
  target_link_libraries(embedding_test PRIVATE ${CMAKE_DL_LIBS})
  add_test(NAME Embedding.TheExampleDrawsAPicture COMMAND embed_example example.png 96)
  set_tests_properties(Embedding.TheExampleDrawsAPicture PROPERTIES TIMEOUT 200 ${test_environment})
endif()

# reference
welkin_test(reference welkin::reference welkin::io)

# io
welkin_test(table welkin::io)
welkin_test(scene_file welkin::io)

# api
welkin_test(api welkin::api welkin::io)
target_compile_definitions(api_test PRIVATE WELKIN_HAS_GPU=$<TARGET_EXISTS:WgpuNative::WgpuNative>)

# models and terrain
find_package(nlohmann_json REQUIRED)
welkin_test(geometry welkin::geometry)
welkin_test(model_file welkin::io nlohmann_json::nlohmann_json PNG::PNG)
if(TARGET WgpuNative::WgpuNative)
  welkin_test(stage ONE_PROCESS welkin::api)
endif()

# composite
welkin_test(composite ONE_PROCESS welkin::api)
target_compile_definitions(composite_test PRIVATE WELKIN_HAS_GPU=$<TARGET_EXISTS:WgpuNative::WgpuNative>)

# globe
welkin_test(globe ONE_PROCESS welkin::api welkin::io PNG::PNG)
target_compile_definitions(globe_test PRIVATE WELKIN_HAS_GPU=$<TARGET_EXISTS:WgpuNative::WgpuNative>)

# channels
welkin_test(channels welkin::api welkin::io OpenEXR::OpenEXR)
target_compile_definitions(channels_test PRIVATE WELKIN_HAS_GPU=$<TARGET_EXISTS:WgpuNative::WgpuNative>)

# heavens
welkin_test(heavens welkin::api)
target_compile_definitions(heavens_test PRIVATE WELKIN_HAS_GPU=$<TARGET_EXISTS:WgpuNative::WgpuNative>)

# weather
welkin_test(weather welkin::scene)
if(TARGET WgpuNative::WgpuNative)
  welkin_test(clouds ONE_PROCESS welkin::api)
  target_sources(clouds_test PRIVATE gpu/machine.cpp)
endif()

# probes
if(TARGET WgpuNative::WgpuNative)
  welkin_test(probes ONE_PROCESS welkin::api)
  target_sources(probes_test PRIVATE gpu/machine.cpp)
endif()

# bake
find_package(nlohmann_json REQUIRED)
welkin_test(bake ONE_PROCESS welkin::bake welkin_test_images OpenEXR::OpenEXR nlohmann_json::nlohmann_json)
if(TARGET clouds_test)
  target_link_libraries(clouds_test PRIVATE welkin::bake welkin_test_images nlohmann_json::nlohmann_json)
endif()

# cycle
welkin_test(cycle ONE_PROCESS welkin::cycle nlohmann_json::nlohmann_json)

# sequence
welkin_test(sequence welkin::api welkin::io)

# cli
if(TARGET welkin_cli)
  welkin_test(cli welkin_test_images nlohmann_json::nlohmann_json)
  target_compile_definitions(cli_test PRIVATE WELKIN_PROGRAM="$<TARGET_FILE:welkin_cli>")
  add_dependencies(cli_test welkin_cli)
endif()

# Laws that hold for any scene.
welkin_test(properties welkin::api welkin::io)

# The test replays the fuzzers' corpus, and the preset "fuzz" links their targets to libFuzzer.
if(TARGET welkin_cli)
  welkin_test(fuzz welkin_commands)
  add_executable(welkin_fuzz EXCLUDE_FROM_ALL fuzz/driver/main.cpp fuzz/targets.cpp)
  welkin_compile_options(welkin_fuzz)
  set_target_properties(welkin_fuzz PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(welkin_fuzz PRIVATE welkin_commands -fsanitize=fuzzer)
endif()

# A driver that loses its device or runs out of memory on request.
find_library(WELKIN_LAVAPIPE_LIBRARY vulkan_lvp NO_CMAKE_SYSTEM_PATH)
find_package(VulkanHeaders QUIET)
if(TARGET cli_test AND TARGET WgpuNative::WgpuNative AND WELKIN_LAVAPIPE_LIBRARY AND VulkanHeaders_FOUND)
  add_library(welkin_faulty_driver MODULE cli/driver/faulty_driver.cpp)
  welkin_compile_options(welkin_faulty_driver)
  target_compile_definitions(welkin_faulty_driver PRIVATE WELKIN_LAVAPIPE_LIBRARY="${WELKIN_LAVAPIPE_LIBRARY}")
  target_link_libraries(welkin_faulty_driver PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
  target_compile_definitions(cli_test PRIVATE WELKIN_FAULTY_DRIVER="$<TARGET_FILE:welkin_faulty_driver>")
  add_dependencies(cli_test welkin_faulty_driver)
endif()

# docs
if(TARGET welkin_cli)
  file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
  set(snippets "${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp")
  add_custom_command(
    OUTPUT "${snippets}"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${snippets}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/docs/ExtractSnippets.cmake"
    DEPENDS ${pages} docs/ExtractSnippets.cmake
    COMMENT "Extracting the manual's snippets"
    VERBATIM)
  set_source_files_properties("${snippets}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
                              "$<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-shadow;-Wno-unused;-Wno-return-type>")
  welkin_test(docs ONE_PROCESS welkin::api welkin::io welkin::bake welkin::cycle)
  target_sources(docs_test PRIVATE "${snippets}" cli/program.cpp $<$<TARGET_EXISTS:WgpuNative::WgpuNative>:gpu/machine.cpp>)
  target_compile_definitions(docs_test PRIVATE WELKIN_PROGRAM="$<TARGET_FILE:welkin_cli>"
                                               WELKIN_HAS_GPU=$<TARGET_EXISTS:WgpuNative::WgpuNative>)
  add_dependencies(docs_test welkin_cli)
endif()

# bindings/c
if(TARGET welkin_c)
  welkin_test(c ONE_PROCESS welkin::c welkin::api welkin::io)
  if(TARGET WgpuNative::WgpuNative)
    target_sources(c_test PRIVATE c_gpu/gpu_test.cpp)
  endif()
endif()

# test-install builds and runs this one. It is here for the compiler's warnings and the linter.
add_library(welkin_threads_check OBJECT install/threads.cpp)
welkin_compile_options(welkin_threads_check)
target_link_libraries(welkin_threads_check PRIVATE welkin::lite)

# The viewer, without its window, which test-viewer drives.
if(TARGET welkin_viewing)
  welkin_test(viewer ONE_PROCESS welkin_viewing)
endif()

if(WELKIN_QUICK_SANITIZERS)
  include(QuickSanitizers.cmake)
endif()
