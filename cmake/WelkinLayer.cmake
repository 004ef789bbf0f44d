option(WELKIN_UNITY_BUILD "Compile the files of a target in batches, which is several times faster"
       ${PROJECT_IS_TOP_LEVEL})

# The language level and warnings of all of our own code.
function(welkin_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD "${WELKIN_UNITY_BUILD}"
                                             UNITY_BUILD_BATCH_SIZE 16)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers that leave members at their defaults are the house style.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno)
  endif()
  if(WELKIN_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes a source file in a batch for a header.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
endfunction()

# welkin_layer(<name> SOURCES <file>... [USES <layer>...])
#
# Makes the library welkin::<name> from the current folder. Configuring fails if a layer in USES comes later
# than this one, or if a file here includes a header of a layer that USES does not lead to.
function(welkin_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(target welkin_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(welkin::${name} ALIAS ${target})
  welkin_compile_options(${target})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                              "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")

  set(visible ${name})
  foreach(layer IN LISTS arg_USES)
    if(NOT TARGET welkin_${layer})
      message(FATAL_ERROR "The layer '${name}' cannot use '${layer}', which is not above it")
    endif()
    target_link_libraries(${target} PUBLIC welkin_${layer})
    get_target_property(inherited welkin_${layer} WELKIN_VISIBLE_LAYERS)
    list(APPEND visible ${inherited})
  endforeach()
  set_target_properties(${target} PROPERTIES WELKIN_VISIBLE_LAYERS "${visible}")

  file(GLOB_RECURSE files "*.cpp" "*.hpp")
  foreach(file IN LISTS files)
    # Highway includes a kernel's file again for each instruction set, so it cannot share a batch.
    file(STRINGS "${file}" kernel REGEX "^#define HWY_TARGET_INCLUDE")
    if(kernel)
      set_source_files_properties("${file}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()

    file(STRINGS "${file}" includes REGEX "^#include \"[a-z]+/")
    foreach(line IN LISTS includes)
      string(REGEX MATCH "\"([a-z]+)/" unused "${line}")
      if(NOT CMAKE_MATCH_1 STREQUAL "welkin" AND NOT CMAKE_MATCH_1 IN_LIST visible)
        message(FATAL_ERROR "${file}: the layer '${name}' does not use '${CMAKE_MATCH_1}': ${line}")
      endif()
    endforeach()
  endforeach()
endfunction()
