add_library(warren_game STATIC
  buildings.cpp
  catalogue.cpp
  chart.cpp
  check.cpp
  controls.cpp
  file/checks.cpp
  file/encoding.cpp
  file/fields.cpp
  file/file_source.cpp
  file/parser.cpp
  file/problems.cpp
  file/reading.cpp
  file/small_files.cpp
  file/source_file.cpp
  generate.cpp
  generator.cpp
  kinds.cpp
  load.cpp
  orbs/draw.cpp
  orbs/format.cpp
  orbs/game.cpp
  orbs/generate/furnish.cpp
  orbs/generate/generate.cpp
  orbs/generate/sketch.cpp
  orbs/generate/terrain.cpp
  orbs/rules.cpp
  orbs/shared_board.cpp
  orbs/solve/estimate.cpp
  orbs/solve/follow.cpp
  orbs/solve/forage.cpp
  orbs/solve/landmarks.cpp
  orbs/solve/maze.cpp
  orbs/solve/meals.cpp
  orbs/solve/plan.cpp
  orbs/solve/prospects.cpp
  orbs/solve/shortest.cpp
  orbs/solve/solve.cpp
  orbs/solve/ways.cpp
  orbs/write.cpp
  playthrough.cpp
  portals/chart.cpp
  portals/draw.cpp
  portals/format.cpp
  portals/game.cpp
  portals/generate/draft.cpp
  portals/generate/generate.cpp
  portals/generate/nearest.cpp
  portals/level_reader.cpp
  portals/rules.cpp
  portals/shared_campaign.cpp
  portals/solve/solve.cpp
  portals/solve/street_walker.cpp
  portals/solve/streets.cpp
  portals/write.cpp
  review/reviewer.cpp
  solve/search_budget.cpp
  solve/solution.cpp
  solve/tour.cpp
  solve/tour_bound.cpp
  solve/tour_improver.cpp
)
target_link_libraries(warren_game PUBLIC warren_runtime PRIVATE fmt::fmt)

file(RELATIVE_PATH games_from_bindir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/warren/games)
target_compile_definitions(warren_game PRIVATE WARREN_GAMES_FROM_BINDIR="${games_from_bindir}")
target_link_libraries(warren_game PRIVATE ICU::uc)
