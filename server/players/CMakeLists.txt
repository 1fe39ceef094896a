add_library(warren_players STATIC
  names.cpp
  players.cpp
)
target_link_libraries(warren_players PUBLIC warren_runtime)
