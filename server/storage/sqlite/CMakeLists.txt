add_library(warren_sqlite STATIC
  codec.cpp
  data_folder.cpp
  database.cpp
  game_repository.cpp
  journal.cpp
  key_log.cpp
  migrations.cpp
  puzzle_repository.cpp
  readers.cpp
  room_repository.cpp
  run_repository.cpp
  score_repository.cpp
  store.cpp
  writer.cpp
)
target_link_libraries(warren_sqlite PUBLIC warren_storage PRIVATE SQLite::SQLite3 fmt::fmt PkgConfig::libsodium)
