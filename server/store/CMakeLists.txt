add_library(warren_store STATIC
  data_folder.cpp
  journal.cpp
  key_log.cpp
  schema.cpp
  sqlite.cpp
  store.cpp
)
target_link_libraries(warren_store PUBLIC warren_session PRIVATE SQLite::SQLite3 fmt::fmt PkgConfig::libsodium)
