# A user's project, built against an installed Warren.
cmake_minimum_required(VERSION 3.16)
project(host C CXX)
find_package(warren 0.1 REQUIRED)

add_executable(play_c play.c)
add_executable(play_cpp play.cpp)
foreach(program play_c play_cpp)
  set_target_properties(${program} PROPERTIES C_STANDARD 99 CXX_STANDARD 11)
  target_compile_options(${program} PRIVATE -Wall -Werror)
  target_link_libraries(${program} PRIVATE warren::warren)
endforeach()
