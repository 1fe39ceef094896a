add_library(warren_net STATIC
  addresses.cpp
  admission.cpp
  committer.cpp
  connection.cpp
  hub_driver.cpp
  listener.cpp
  metrics.cpp
  monitor.cpp
  server.cpp
  turns.cpp
)
target_link_libraries(warren_net PUBLIC warren_dialect warren_worker PRIVATE Boost::headers Threads::Threads spdlog::spdlog)
target_compile_definitions(warren_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
