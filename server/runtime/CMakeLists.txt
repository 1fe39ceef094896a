add_library(warren_runtime STATIC
  clock.cpp
  job_queue.cpp
  secrets.cpp
  thread_worker.cpp
  throttle.cpp
)
target_link_libraries(warren_runtime PUBLIC warren_common Threads::Threads PRIVATE fmt::fmt PkgConfig::libsodium)
