add_library(warren_storage STATIC
  commit_gate.cpp
  null_store.cpp
)
target_link_libraries(warren_storage PUBLIC warren_match warren_players)

add_subdirectory(sqlite)
