add_library(warren_match STATIC
  final_scores.cpp
  last_attempt.cpp
  match.cpp
  race_match.cpp
  replay.cpp
  run.cpp
  run_file.cpp
  shared_match.cpp
  solo_match.cpp
  start_match.cpp
  undo_history.cpp
)
target_link_libraries(warren_match PUBLIC warren_game PRIVATE fmt::fmt)
