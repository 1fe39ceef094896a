add_library(warren_sqlite STATIC
  backup.cpp
  codec.cpp
  committer.cpp
  data_folder.cpp
  database.cpp
  deleting.cpp
  disk.cpp
  forgetting.cpp
  format_2.cpp
  game_repository.cpp
  journal.cpp
  key_log.cpp
  migrations.cpp
  opening.cpp
  people_repository.cpp
  pruner.cpp
  pruning.cpp
  puzzle_repository.cpp
  readers.cpp
  room_repository.cpp
  run_repository.cpp
  score_repository.cpp
  size_limit.cpp
  store.cpp
  writer.cpp
)
target_link_libraries(warren_sqlite PUBLIC warren_storage PRIVATE SQLite::SQLite3 fmt::fmt PkgConfig::libsodium)
