add_library(warren_net STATIC
  admin_client.cpp
  admin_endpoint.cpp
  admin_socket.cpp
  admission.cpp
  connection.cpp
  connection_scheduler.cpp
  event_loop.cpp
  log.cpp
  metrics.cpp
  monitor.cpp
  pass_times.cpp
  server.cpp
  tcp/listener.cpp
  tcp/tcp_transport.cpp
)
target_link_libraries(warren_net PUBLIC warren_dialect PRIVATE Boost::headers Threads::Threads spdlog::spdlog)
target_compile_definitions(warren_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
