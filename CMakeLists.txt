cmake_minimum_required(VERSION 3.25)
project(warren VERSION 0.1.0 DESCRIPTION "Two grid games for the browser and the terminal, and their server" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(BUILD_TESTING "Build the tests" ON)
set(WARREN_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A layer is compiled without waiting for the layers below it.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
# Most of a compilation goes on the library's templates, which each batch of files instantiates again.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
# The layers also go into the shared library, which exports its two entry points and nothing else.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion)
# g++ 12 warns falsely inside std::string's operator+ (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
# clang 19 reports what libstdc++ 12 deprecates and still uses itself, in std::stable_sort.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(WARREN_SANITIZE)
  add_compile_options(-fsanitize=${WARREN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${WARREN_SANITIZE})
endif()
# g++ warns that ThreadSanitizer does not model the fences inside Asio.
if(WARREN_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-tsan)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)

# The programs look for the bundled games beside themselves first.
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/game_files ${PROJECT_BINARY_DIR}/game_files SYMBOLIC)
endif()

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
