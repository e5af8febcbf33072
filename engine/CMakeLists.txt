find_package(nlohmann_json REQUIRED)

add_library(ktour STATIC)
add_library(ktour::ktour ALIAS ktour)
target_compile_features(ktour PUBLIC cxx_std_20)
target_include_directories(ktour PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
                                 PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# It may be linked into a shared object. Nothing replaces its functions there, so they are inlined as in a program.
set_target_properties(ktour PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(ktour PRIVATE -fno-semantic-interposition)

# Every source file in a folder belongs to the library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(ktour PRIVATE ${sources})
target_precompile_headers(ktour PRIVATE ${KTOUR_COMMON_HEADERS})

set(libraries TBB::tbb fmt::fmt Threads::Threads PkgConfig::KTOUR_GMP PkgConfig::KTOUR_ZSTD PkgConfig::KTOUR_XXHASH
              PkgConfig::KTOUR_ICU PkgConfig::KTOUR_ARCHIVE)
target_link_libraries(ktour PRIVATE ${libraries} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS KTOUR_VERSION="${PROJECT_VERSION}")

# A folder's own rules, such as the flags of a file for one instruction set.
file(GLOB folder_rules CONFIGURE_DEPENDS */rules.cmake)
foreach(rules ${folder_rules})
  include(${rules})
endforeach()

# A unity build, which the slower checks use, compiles each folder as one file.
set_target_properties(ktour PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  # A file with flags of its own cannot share the precompiled headers.
  get_source_file_property(options ${source} COMPILE_OPTIONS)
  if(options)
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  endif()
endforeach()

# What the program and the tests link: the library with its internal headers.
add_library(ktour_internals INTERFACE)
target_include_directories(ktour_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ktour_internals INTERFACE ktour ${libraries} nlohmann_json::nlohmann_json)
