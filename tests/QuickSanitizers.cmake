# For the preset "sanitized", whose time goes mostly to compiling. Only the product is instrumented, only its
# numerical layers are optimised, and each group of targets shares precompiled headers.

function(welkin_share_headers first)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS;HEADERS")
  target_precompile_headers(${first} PRIVATE <algorithm> <filesystem> <format> <fstream> <map> <welkin/renderer.hpp>
                                             ${arg_HEADERS})
  foreach(target ${first} ${arg_UNPARSED_ARGUMENTS})
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
    if(NOT target STREQUAL first)
      target_precompile_headers(${target} REUSE_FROM ${first})
    endif()
  endforeach()
endfunction()

set(numerical core astronomy atmosphere weather assets lighting display scene geometry channels reference)
set(plumbing gpu renderer api io bake cycle commands c)
list(TRANSFORM numerical PREPEND welkin_)
list(TRANSFORM plumbing PREPEND welkin_)
get_directory_property(tests WELKIN_TESTS)
welkin_share_headers(${numerical} OPTIONS -O2 HEADERS <core/math.hpp>)
welkin_share_headers(${plumbing} OPTIONS -O0 -pthread HEADERS <core/math.hpp>)
welkin_share_headers(${tests} OPTIONS -fno-sanitize=all -pthread HEADERS <gmock/gmock.h> <core/math.hpp>)
target_compile_options(welkin_cpu PRIVATE -O2)
