add_library(warren_players STATIC
  players.cpp
)
target_link_libraries(warren_players PUBLIC warren_runtime)
