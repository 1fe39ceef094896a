add_subdirectory(game)
add_subdirectory(session)
add_subdirectory(dialect)
add_subdirectory(store)
add_subdirectory(worker)
add_subdirectory(net)

add_executable(warren-server main.cpp options.cpp)
target_link_libraries(warren-server PRIVATE warren_net warren_store CLI11::CLI11 spdlog::spdlog)
