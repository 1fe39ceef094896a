#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "common/exit_status.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/catalogue.hpp"
#include "server/net/server.hpp"
#include "server/session/hub.hpp"
#include "server/store/store.hpp"

namespace {

using namespace warren;

struct Options {
    net::ServerOptions server;
    std::string games = game::bundledGamesFolder();
    store::StoreOptions store;
    double keepDays = 30;
    std::string backup;
    std::string logLevel = "info";
};

void declareOptions(CLI::App& app, Options& options) {
    app.set_version_flag("--version", "warren-server " WARREN_VERSION);
    app.add_option("--bind", options.server.address, "Where to listen; :: is every interface, IPv4 too")
        ->option_text("ADDRESS [127.0.0.1]");
    app.add_option("--port", options.server.port, "The TCP port; 0 picks a free one")
        ->option_text("N [7420]")
        ->check(CLI::Range(0, UINT16_MAX));
    app.add_option_function<std::string>(
           "--public-address",
           [&](const std::string& text) { options.server.publicAddress = parseAddress(text); },
           "Where a room's invitation tells friends to connect [this machine's address]")
        ->option_text("HOST[:PORT]");
    app.add_option("--games", options.games, "The folder of games, searched recursively [the bundled games]")
        ->option_text("DIR");
    app.add_option("--data", options.store.folder,
                   "Where games and scores are saved [$XDG_STATE_HOME/warren/server]")
        ->option_text("DIR");
    app.add_flag("--sync", options.store.syncsEachCommit,
                 "Wait for the disk at each commit, so that a power cut loses nothing");
    app.add_option("--keep-days", options.keepDays, "How long an unfinished game is kept")
        ->option_text("N [30]")
        ->check(CLI::Range(1e-6, 36'500.0));
    app.add_option("--backup", options.backup,
                   "Copy the saved data to a new file and exit; safe beside a running server")
        ->option_text("FILE");
    app.add_option("--max-players", options.server.limits.players,
                   "Connections at once [what the descriptor limit allows]")
        ->option_text("N")
        ->check(CLI::Range(1, INT32_MAX));
    app.add_option("--max-per-address", options.server.limits.playersPerAddress,
                   "Connections at once from one address; 0 lifts the limit")
        ->option_text("N [64]")
        ->check(CLI::Range(0, INT32_MAX));
    app.add_option("--log-level", options.logLevel, "debug (every connection), info, warn or error")
        ->option_text("LEVEL [info]")
        ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
}

std::unique_ptr<session::Store> openData(const store::StoreOptions& options) {
    try {
        return store::openStore(options);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{std::string{error.what()} +
                                 ". To start afresh, give --data another folder."};
    }
}

void run(Options options) {
    if (options.store.folder.empty()) {
        options.store.folder = store::usualFolder("server");
    }
    if (!options.backup.empty()) {
        store::backUp(options.store.folder, options.backup);
        return;
    }
    spdlog::set_default_logger(spdlog::stderr_logger_mt("warren"));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S %l: %v");
    spdlog::set_level(spdlog::level::from_str(options.logLevel));

    game::Catalogue games =
        game::scanGames(options.games, [](const std::string& why) { spdlog::warn("skipped {}", why); });
    const std::unique_ptr<session::Store> store = openData(options.store);
    worker::ThreadWorker worker{
        [](const std::string& fault) { spdlog::error("the solver failed: {}", fault); }};
    session::Hub hub{
        std::move(games),
        std::chrono::steady_clock::now,
        worker,
        session::Reach::Online,
        {.store = store.get(),
         .keepFor = std::chrono::ceil<std::chrono::seconds>(options.keepDays * std::chrono::days{1})}};
    net::serve(hub, worker, options.server, [&](const std::string& address) {
        std::cout << "listening on " << address << '\n' << std::flush;
        spdlog::info("serving {} from {}, saving in {}", counted(std::ssize(hub.catalogue().games()), "game"),
                     printable(options.games), printable(options.store.folder));
    });
}

int fail(std::string_view why, ExitStatus status) {
    std::cerr << "warren-server: " << printable(why) << '\n';
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) try {
    // A closed log pipe, or a file that may not grow, must not end everyone's game.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    CLI::App app{"Hosts Warren's games for the warren client, telnet and netcat.", "warren-server"};
    Options options;
    options.server.limits.players = net::playersThatDescriptorsAllow();
    declareOptions(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    run(options);
    return 0;
} catch (const CLI::Error& error) {
    return fail(std::string{error.what()} + ". Try 'warren-server --help'.", ExitStatus::BadInput);
} catch (const std::invalid_argument& error) {
    return fail(error.what(), ExitStatus::BadInput);
} catch (const std::exception& error) {
    return fail(error.what(), ExitStatus::Failed);
}
