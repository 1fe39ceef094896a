#include "server/net/metrics.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

namespace warren::net {
namespace {

long residentBytes() {
    long pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

std::string metricsText(const app::App& app, const Statistics& statistics, std::size_t connections,
                        bool savingFails) {
    std::string text;
    const auto add = [&text](std::string_view name, std::string_view help, auto value) {
        text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n{0} {3}\n", name, help,
                            name.ends_with("_total") ? "counter" : "gauge", value);
    };
    add("warren_connections", "Connections that are open.", connections);
    add("warren_connections_admitted_total", "Connections that were let in.", statistics.admitted);
    add("warren_connections_refused_total", "Connections that a limit turned away.", statistics.refused);
    add("warren_wrong_passwords_total", "Wrong passwords that were given.", app.wrongPasswords());
    add("warren_rooms", "Rooms in memory, solo games included.", app.rooms().count());
    add("warren_games", "Games on offer.", app.catalogue().games().size());
    add("warren_events_total", "Keys played, and games' other events.", app.eventCount());
    add("warren_received_bytes_total", "Bytes from clients.", statistics.bytesReceived);
    add("warren_sent_bytes_total", "Bytes for clients.", statistics.bytesSent);
    add("warren_saving_fails", "1 while the store cannot be written, and players wait.", savingFails ? 1 : 0);
    add("process_cpu_seconds_total", "CPU time used.", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    add("process_resident_memory_bytes", "Resident memory.", residentBytes());
    return text;
}

}  // namespace warren::net
