add_library(warren_game STATIC
  buildings.cpp
  catalogue.cpp
  controls.cpp
  file/checks.cpp
  file/encoding.cpp
  file/fields.cpp
  file/file_source.cpp
  file/parser.cpp
  file/problems.cpp
  file/reading.cpp
  file/source_file.cpp
  load.cpp
  orbs/draw.cpp
  orbs/format.cpp
  orbs/game.cpp
  orbs/rules.cpp
  portals/draw.cpp
  portals/format.cpp
  portals/game.cpp
  portals/level_reader.cpp
  portals/rules.cpp
)
target_link_libraries(warren_game PUBLIC warren_common PRIVATE fmt::fmt)

file(RELATIVE_PATH games_from_bindir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/warren/games)
target_compile_definitions(warren_game PRIVATE WARREN_GAMES_FROM_BINDIR="${games_from_bindir}")
