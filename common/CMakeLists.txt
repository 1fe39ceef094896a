add_library(warren_common STATIC
  address.cpp
  csv.cpp
  frame.cpp
  frame_difference.cpp
  grid.cpp
  home.cpp
  key_decoder.cpp
  layout.cpp
  messages.cpp
  names.cpp
  spelling.cpp
  standard_streams.cpp
  text.cpp
  unicode.cpp
  variables.cpp
  wire.cpp
)
target_include_directories(warren_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(warren_common PRIVATE fmt::fmt ICU::i18n ICU::uc)
target_compile_definitions(warren_common PUBLIC WARREN_VERSION="${PROJECT_VERSION}")
