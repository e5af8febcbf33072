# The fuzzers are a project of their own, which scripts/fuzz builds: they need clang, and only the readers' sources.
cmake_minimum_required(VERSION 3.21)
project(ktour_fuzz LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(engine ${PROJECT_SOURCE_DIR}/../../engine)
include(${PROJECT_SOURCE_DIR}/../../cmake/dependencies.cmake)
find_package(nlohmann_json REQUIRED)

add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS KTOUR_VERSION="fuzz")
add_link_options(-fsanitize=fuzzer,address,undefined)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${engine}/import/*.cpp)
foreach(file base/errors base/isa base/machine base/text base/version board/geometry board/names board/problem
             board/census board/features board/problem_options board/statistic board/symmetry board/vertex_names
             check/move_rule check/move_table check/properties check/tour_moves check/verifier
             format/layout format/npy format/write_tour run/checksum run/manifest)
  list(APPEND sources ${engine}/${file}.cpp)
endforeach()
add_library(readers STATIC ${sources})
# Each folder is compiled as one file, which is faster.
set_target_properties(readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(readers PUBLIC ${engine} ${engine}/../include)
target_link_libraries(readers PUBLIC TBB::tbb fmt::fmt nlohmann_json::nlohmann_json PkgConfig::KTOUR_ZSTD PkgConfig::KTOUR_XXHASH
                                     PkgConfig::KTOUR_ICU PkgConfig::KTOUR_ARCHIVE PkgConfig::KTOUR_GMP)

foreach(target tours maps graphs squares manifests)
  add_executable(${target}_fuzzer ${target}_fuzzer.cpp)
  target_link_libraries(${target}_fuzzer PRIVATE readers)
endforeach()
