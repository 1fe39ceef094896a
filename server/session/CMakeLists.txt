add_library(warren_session STATIC
  commands.cpp
  help.cpp
  line_editor.cpp
  line_ui.cpp
  menu.cpp
  names.cpp
  screen_ui.cpp
  session.cpp
)
target_link_libraries(warren_session PUBLIC warren_game PRIVATE fmt::fmt)
