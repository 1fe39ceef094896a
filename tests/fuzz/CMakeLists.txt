add_executable(warren-fuzz
  ../support/clients.cpp
  ../support/fake_server.cpp
  ../support/games.cpp
  dialects.cpp
  entry.cpp
  files.cpp
  requests.cpp
  server_messages.cpp
)
target_compile_definitions(warren-fuzz PRIVATE WARREN_GAME_FILES="${PROJECT_SOURCE_DIR}/game_files")
target_link_libraries(warren-fuzz PRIVATE warren_client warren_dialect warren_json warren_site warren_sqlite fmt::fmt)
target_link_options(warren-fuzz PRIVATE -fsanitize=fuzzer)

# The fuzzer never runs these, and they build and run faster without its counters.
foreach(target warren warren-server warren-tests warren-load warren_net warren_programs)
  target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
endforeach()
