find_package(Catch2 REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
# Each file would otherwise spend most of its time on Catch2.
set(CMAKE_UNITY_BUILD ON)
add_executable(warren-tests ${unit_sources})
target_link_libraries(warren-tests PRIVATE warren_net warren_programs warren_sqlite SQLite::SQLite3 Boost::headers fmt::fmt
  PkgConfig::libsodium)
target_compile_definitions(warren-tests PRIVATE WARREN_GAME_FILES="${PROJECT_SOURCE_DIR}/game_files")
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(warren-tests PRIVATE Catch2::Catch2WithMain)
else()
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  target_sources(warren-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(warren-tests PRIVATE Catch2::Catch2)
endif()
# Catch2's macros are slow to optimise, and the code under test is compiled elsewhere.
target_compile_options(warren-tests PRIVATE -O0)
add_test(NAME unit COMMAND warren-tests)

file(GLOB suites CONFIGURE_DEPENDS e2e/test_*.py)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  string(REPLACE test_ e2e. name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${suite})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 600
    ENVIRONMENT "WARREN_BUILD=${PROJECT_BINARY_DIR};WARREN_SANITIZE=${WARREN_SANITIZE}"
  )
endforeach()

add_executable(warren-baseline bench/baseline/main.cpp)
add_executable(warren-pipes bench/pipes/main.cpp)
add_executable(warren-load bench/generator/crowd.cpp bench/generator/link.cpp bench/generator/main.cpp)
target_link_libraries(warren-load PRIVATE warren_common fmt::fmt PkgConfig::libssh)
add_test(NAME bench.smoke COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/load.py --smoke)
add_test(NAME bench.bystander COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/bystander --smoke)
set_tests_properties(bench.smoke bench.bystander PROPERTIES TIMEOUT 600 ENVIRONMENT WARREN_BUILD=${PROJECT_BINARY_DIR})

if(WARREN_SANITIZE MATCHES fuzzer)
  add_subdirectory(fuzz)
endif()
