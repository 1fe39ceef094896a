add_library(warren_rooms STATIC
  door.cpp
  room.cpp
  room_hosting.cpp
  room_runs.cpp
  seating.cpp
  tally.cpp
)
target_link_libraries(warren_rooms PUBLIC warren_match warren_players)
