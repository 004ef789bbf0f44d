welkin_layer(core SOURCES format.cpp image.cpp model.cpp parallel.cpp picture.cpp quadrature.cpp text.cpp types.cpp
                          version.cpp)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS WELKIN_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  # glm is only headers, but its package refuses a build with 32-bit pointers.
  find_path(WELKIN_GLM_DIR glm/glm.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  target_include_directories(welkin_core SYSTEM PUBLIC "${WELKIN_GLM_DIR}")
else()
  find_package(TBB REQUIRED)
  find_package(glm REQUIRED)
  target_link_libraries(welkin_core PUBLIC $<BUILD_INTERFACE:glm::glm-header-only> PRIVATE TBB::tbb)
endif()
