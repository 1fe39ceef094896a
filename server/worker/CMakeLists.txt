add_library(warren_worker STATIC
  thread_worker.cpp
)
target_link_libraries(warren_worker PUBLIC warren_session Threads::Threads)
