file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/web/*)
list(FILTER page INCLUDE REGEX "/[a-z_-]+\\.(html|css|js|svg)$")
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
add_custom_command(OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page_files.cpp -P ${embed_page}
  DEPENDS ${page} ${embed_page}
  VERBATIM
)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Apart from the rest, so that the fuzzer can have it without sockets.
add_library(warren_site STATIC web/public_url.cpp web/site.cpp page_files.cpp)
target_link_libraries(warren_site PUBLIC warren_common PRIVATE Boost::headers fmt::fmt)

add_library(warren_net STATIC
  admin_client.cpp
  admin_endpoint.cpp
  admin_socket.cpp
  admission.cpp
  connection.cpp
  connection_scheduler.cpp
  connections.cpp
  event_loop.cpp
  handshakes.cpp
  log.cpp
  metrics.cpp
  monitor.cpp
  pass_times.cpp
  public_address.cpp
  server.cpp
  ssh/host_key.cpp
  ssh/openssl_hooks.cpp
  ssh/ssh_server.cpp
  ssh/ssh_session.cpp
  ssh/ssh_transport.cpp
  tcp/listener.cpp
  tcp/tcp_transport.cpp
  web/web_server.cpp
  web/websocket_transport.cpp
)
target_link_libraries(warren_net
  PUBLIC warren_dialect warren_site
  PRIVATE Boost::headers PkgConfig::libcrypto PkgConfig::libsodium PkgConfig::libssh Threads::Threads spdlog::spdlog
)
target_compile_definitions(warren_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
