add_library(warren_dialect STATIC
  endpoint.cpp
  json_dialect.cpp
  native_dialect.cpp
  page_dialect.cpp
  pen.cpp
  screen_dialect.cpp
  screen_painter.cpp
  telnet.cpp
  text_dialect.cpp
)
target_link_libraries(warren_dialect PUBLIC warren_ui PRIVATE warren_json fmt::fmt PkgConfig::libtelnet)
