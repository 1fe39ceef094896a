add_library(warren_ui STATIC
  admin_console.cpp
  line/line_printer.cpp
  line/line_ui.cpp
  parser.cpp
  screen/authoring_pages.cpp
  screen/editor/brush.cpp
  screen/editor/editor_actions.cpp
  screen/editor/editor_screen.cpp
  screen/editor/editor_view.cpp
  screen/editor/test_screen.cpp
  screen/game_footer.cpp
  screen/game_screen.cpp
  screen/history_pages.cpp
  screen/home_page.cpp
  screen/level_pages.cpp
  screen/lobby_pages.cpp
  screen/menu.cpp
  screen/menu_screen.cpp
  screen/name_pages.cpp
  screen/preview.cpp
  screen/qr_code.cpp
  screen/replay_screen.cpp
  screen/review_screen.cpp
  screen/room_pages.cpp
  screen/scene.cpp
  screen/screen.cpp
  screen/screen_pointing.cpp
  screen/screen_typing.cpp
  screen/screen_ui.cpp
  wording/administration.cpp
  wording/editor.cpp
  wording/games.cpp
  wording/invitations.cpp
  wording/logins.cpp
  wording/matches.cpp
  wording/notices.cpp
  wording/progress.cpp
  wording/publishing.cpp
  wording/refusals.cpp
  wording/replies.cpp
  wording/reviews.cpp
  wording/rooms.cpp
  wording/typing.cpp
)
target_link_libraries(warren_ui PUBLIC warren_app PRIVATE fmt::fmt PkgConfig::libqrencode)

add_library(warren_json STATIC
  json/errors.cpp
  json/events.cpp
  json/json_ui.cpp
  json/library.cpp
  json/message.cpp
  json/replies.cpp
  json/request.cpp
  json/states.cpp
)
target_link_libraries(warren_json PUBLIC warren_ui Boost::headers PRIVATE fmt::fmt)
