add_library(warren_ui STATIC
  admin_console.cpp
  line/line_printer.cpp
  line/line_ui.cpp
  parser.cpp
  screen/game_footer.cpp
  screen/game_screen.cpp
  screen/history_pages.cpp
  screen/lobby_pages.cpp
  screen/menu.cpp
  screen/menu_screen.cpp
  screen/name_pages.cpp
  screen/replay_screen.cpp
  screen/room_pages.cpp
  screen/screen.cpp
  screen/screen_typing.cpp
  screen/screen_ui.cpp
  wording/administration.cpp
  wording/games.cpp
  wording/logins.cpp
  wording/matches.cpp
  wording/notices.cpp
  wording/refusals.cpp
  wording/replies.cpp
  wording/rooms.cpp
  wording/typing.cpp
)
target_link_libraries(warren_ui PUBLIC warren_app PRIVATE fmt::fmt)
