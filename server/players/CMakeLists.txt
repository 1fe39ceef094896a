add_library(warren_players STATIC
  accounts.cpp
  bans.cpp
  mutes.cpp
  names.cpp
  players.cpp
  progress.cpp
)
target_link_libraries(warren_players PUBLIC warren_runtime)
