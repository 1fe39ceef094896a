add_library(warren_rooms STATIC
  room.cpp
  room_runs.cpp
  seating.cpp
)
target_link_libraries(warren_rooms PUBLIC warren_match warren_players)
