# From the bottom layer up. docs/architecture.md says what each is for.
add_subdirectory(runtime)
add_subdirectory(game)
add_subdirectory(match)
add_subdirectory(players)
add_subdirectory(rooms)
add_subdirectory(storage)
add_subdirectory(app)
add_subdirectory(ui)
add_subdirectory(dialect)
add_subdirectory(net)

add_executable(warren-server main.cpp options.cpp)
target_link_libraries(warren-server PRIVATE warren_net warren_sqlite CLI11::CLI11 spdlog::spdlog)
