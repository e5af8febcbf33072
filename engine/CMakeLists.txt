find_package(nlohmann_json REQUIRED)

set(libraries TBB::tbb fmt::fmt Threads::Threads PkgConfig::KTOUR_GMP PkgConfig::KTOUR_ZSTD PkgConfig::KTOUR_XXHASH
              PkgConfig::KTOUR_ICU PkgConfig::KTOUR_ARCHIVE ktour::cadical)

# Every source file in a folder belongs to the library. Those that use JSON are compiled together, as its templates
# take longer than they do.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(json_sources frontier/save.cpp frontier/slices.cpp import/census_reader.cpp run/checkpoint.cpp run/manifest.cpp run/pipeline_saved.cpp
                 search/saved.cpp)
set(cold_sources ${hot_sources})
list(FILTER cold_sources INCLUDE REGEX "^(api|jobs|import/graphs|import/pasted)/|^import/map_")
list(APPEND cold_sources ${json_sources})
list(REMOVE_ITEM hot_sources ${cold_sources})

add_library(ktour_cold OBJECT ${cold_sources})
target_compile_options(ktour_cold PRIVATE ${KTOUR_COLD_OPTIONS})
add_library(ktour STATIC ${hot_sources} $<TARGET_OBJECTS:ktour_cold>)
add_library(ktour::ktour ALIAS ktour)

foreach(target ktour ktour_cold)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
                                       PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # It may be linked into a shared object. Nothing replaces its functions there, so they are inlined as in a program.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_precompile_headers(${target} PRIVATE ${KTOUR_COMMON_HEADERS})
  target_link_libraries(${target} PRIVATE ${libraries} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endforeach()
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS KTOUR_VERSION="${PROJECT_VERSION}")

# A kernel inlines all that it can see. Beside its neighbours it grows, builds for far longer, and runs no faster. The
# linter makes no code, so it can read them together.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Lint")
  set_source_files_properties(
    census/cut_pairs.cpp census/move_scores.cpp census/scored_halves.cpp census/tour_scorer.cpp frontier/level_builder.cpp
    frontier/meet_in_the_middle.cpp search/kernels.cpp search/level_avx512.cpp search/subtree.cpp search/tails.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # The rules need more vectors than AVX2 has registers. With these g++ spills fewer, and the kernel gains a fifth.
  set_property(SOURCE search/kernels.cpp PROPERTY COMPILE_OPTIONS -fno-tree-reassoc -fschedule-insns -fsched-pressure)
  # Packing two numbers into a vector to store them at once costs more than it saves.
  set_property(SOURCE search/subtree.cpp search/tails.cpp PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

# Neighbours in a folder are compiled as one unit. A file with flags of its own is left out, also from the precompiled
# headers.
foreach(source ${hot_sources} ${cold_sources})
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} folder)
  get_source_file_property(options ${source} COMPILE_OPTIONS)
  if(options)
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  elseif(source IN_LIST json_sources)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP json)
  else()
    list(LENGTH files_of_${folder} earlier)
    list(APPEND files_of_${folder} ${source})
    math(EXPR unit "${earlier} / ${KTOUR_FILES_IN_UNIT}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${unit})
  endif()
endforeach()

# What the program and the tests link: the library with its internal headers.
add_library(ktour_internals INTERFACE)
target_include_directories(ktour_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ktour_internals INTERFACE ktour ${libraries} nlohmann_json::nlohmann_json)
