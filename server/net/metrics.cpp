#include "server/net/metrics.hpp"

#include <fmt/format.h>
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

std::string histogramOf(const PassTimes& passes) {
    constexpr std::string_view kName = "warren_loop_pass_seconds";
    std::string text =
        fmt::format("# HELP {0} CPU time of each pass of the event loop.\n# TYPE {0} histogram\n", kName);
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < passes.counts().size(); ++i) {
        count += passes.counts().at(i);
        text += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", kName,
                            i < PassTimes::kBounds.size() ? fmt::to_string(PassTimes::kBounds.at(i)) : "+Inf",
                            count);
    }
    return text + fmt::format("{0}_sum {1}\n{0}_count {2}\n", kName, passes.totalSeconds(), count);
}

}  // namespace

std::string metricsText(const app::App& app, const Statistics& statistics, std::size_t connections,
                        std::size_t handshakes, const storage::CommitGate& gate) {
    std::string text;
    const auto add = [&text](std::string_view name, std::string_view help, auto value) {
        text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n{0} {3}\n", name, help,
                            name.ends_with("_total") ? "counter" : "gauge", value);
    };
    add("warren_connections", "Connections that are open.", connections);
    add("warren_connections_admitted_total", "Connections that were let in.", statistics.admitted);
    add("warren_connections_refused_total", "Connections that a limit turned away.", statistics.refused);
    add("warren_handshakes", "HTTP requests and SSH logins that are under way.", handshakes);
    add("warren_web_requests_total", "HTTP requests to the web port.", statistics.webRequests);
    add("warren_websockets_total", "Connections that came by WebSocket.", statistics.webSockets);
    add("warren_ssh_sessions_total", "Connections that came by SSH.", statistics.sshSessions);
    add("warren_wrong_passwords_total", "Wrong passwords that were given.", app.wrongPasswords());
    add("warren_rooms", "Rooms in memory, solo games included.", app.rooms().count());
    add("warren_games", "Games on offer.", app.catalogue().games().size());
    add("warren_events_total", "Keys played, and games' other events.", app.eventCount());
    add("warren_received_bytes_total", "Bytes from clients.", statistics.bytesReceived);
    add("warren_sent_bytes_total", "Bytes for clients.", statistics.bytesSent);
    add("warren_saving_fails", "1 while the store cannot be written, and players wait.",
        gate.failure() ? 1 : 0);
    add("warren_store_damaged", "1 once damage has been found in the saved data.",
        gate.damage().empty() ? 0 : 1);
    add("process_cpu_seconds_total", "CPU time used.", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    add("process_resident_memory_bytes", "Resident memory.", residentBytes());
    add("warren_loop_longest_pass_seconds", "The most CPU time that one pass of the event loop has taken.",
        statistics.passes.longestSeconds());
    return text + histogramOf(statistics.passes);
}

}  // namespace warren::net
