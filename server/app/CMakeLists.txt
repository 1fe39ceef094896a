add_library(warren_app STATIC
  app.cpp
  audience.cpp
  budgets.cpp
  chat.cpp
  directory.cpp
  directory_news.cpp
  game_keeper.cpp
  game_library.cpp
  hints.cpp
  history.cpp
  housekeeper.cpp
  lobby.cpp
  open_rooms.cpp
  pars.cpp
  playing.cpp
  recorder.cpp
  session.cpp
)
target_link_libraries(warren_app PUBLIC warren_rooms warren_storage)
