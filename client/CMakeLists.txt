# Views and controllers: they see only `common`.
add_library(warren_terminal STATIC
  curses/curses_controller.cpp
  curses/curses_screen.cpp
  curses/signal_trap.cpp
  poller.cpp
  print/print_controller.cpp
  print/print_view.cpp
  standard_input.cpp
)
target_compile_definitions(warren_terminal PRIVATE NCURSES_NOMACROS)
target_link_libraries(warren_terminal PUBLIC warren_common PRIVATE PkgConfig::ncursesw)

add_library(warren_client STATIC
  files.cpp
  link/conversation.cpp
  link/link.cpp
  link/local_link.cpp
  link/tcp_link.cpp
  local_play.cpp
  loop.cpp
  reconnect.cpp
  visit.cpp
)
target_link_libraries(warren_client
  PUBLIC warren_terminal warren_game
  PRIVATE warren_dialect warren_sqlite Boost::headers Threads::Threads fmt::fmt
)

# What runs other people's programs.
add_library(warren_programs STATIC
  bots/boards.cpp
  bots/bot_process.cpp
  bots/json_conversation.cpp
  bots/ratings.cpp
  bots/referee.cpp
  bots/relay.cpp
  bots/reports.cpp
  bots/results_folder.cpp
  bots/schedule.cpp
  bots/standings.cpp
  grade/case.cpp
  grade/feedback.cpp
  grade/marking.cpp
  grade/orbs_rules.cpp
  grade/portals_rules.cpp
  grade/trial.cpp
  programs/parallel.cpp
  programs/process.cpp
  programs/supervisor.cpp
)
target_link_libraries(warren_programs PUBLIC warren_client warren_json PRIVATE Threads::Threads fmt::fmt)

add_executable(warren
  arguments.cpp
  commands/bot.cpp
  commands/check.cpp
  commands/edit.cpp
  commands/game_on_disk.cpp
  commands/generate.cpp
  commands/grade.cpp
  commands/login_file.cpp
  commands/play.cpp
  commands/progress_line.cpp
  commands/publish.cpp
  commands/remote.cpp
  commands/replay.cpp
  commands/save.cpp
  commands/solve.cpp
  commands/support.cpp
  commands/tournament.cpp
  main.cpp
)
target_link_libraries(warren PRIVATE warren_programs CLI11::CLI11 fmt::fmt)

add_library(warren_embed SHARED embed/game.cpp)
target_link_libraries(warren_embed PRIVATE warren_client)
target_link_options(warren_embed PRIVATE LINKER:--exclude-libs,ALL)
target_include_directories(warren_embed INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/warren>)
set_target_properties(warren_embed PROPERTIES
  OUTPUT_NAME warren
  EXPORT_NAME warren
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
)
