add_library(warren_net STATIC
  admission.cpp
  connection.cpp
  server.cpp
)
target_link_libraries(warren_net PUBLIC warren_dialect PRIVATE Boost::headers Threads::Threads spdlog::spdlog)
