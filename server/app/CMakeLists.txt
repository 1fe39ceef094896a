add_library(warren_app STATIC
  app.cpp
  chat.cpp
  delivery.cpp
  directory.cpp
  entrance.cpp
  game_library.cpp
  hints.cpp
  lobby.cpp
  open_rooms.cpp
  pars.cpp
  playing.cpp
  recorder.cpp
  replays.cpp
  scores.cpp
  session.cpp
)
target_link_libraries(warren_app PUBLIC warren_rooms warren_storage)
