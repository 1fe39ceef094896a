add_library(warren_app STATIC
  administration.cpp
  app.cpp
  audience.cpp
  budgets.cpp
  chat.cpp
  daily_hints.cpp
  directory.cpp
  directory_news.cpp
  game_keeper.cpp
  game_library.cpp
  hints.cpp
  history.cpp
  hosting.cpp
  housekeeper.cpp
  lobby.cpp
  logins.cpp
  open_rooms.cpp
  pars.cpp
  playing.cpp
  quick_play.cpp
  recorder.cpp
  session.cpp
)
target_link_libraries(warren_app PUBLIC warren_rooms warren_storage)
