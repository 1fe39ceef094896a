#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <span>

#include "common/exit_status.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/small_files.hpp"
#include "server/options.hpp"
#include "server/session/saving/secrets.hpp"

namespace {

using namespace warren;

/// What is read from files at the start, and again at SIGHUP.
struct Content {
    game::Catalogue games;
    session::HouseRules rules;
};

Content readContent(const Options& options) {
    session::HouseRules rules;
    rules.mostRooms = options.mostRooms;
    rules.longestIdle = std::chrono::ceil<session::Duration>(options.idleMinutes * std::chrono::minutes{1});
    if (!options.motdFile.empty()) {
        rules.notice = game::readNoticeFile(options.motdFile);
    }
    if (!options.passwordFile.empty()) {
        rules.passwordHash = session::hashOf(game::readPasswordFile(options.passwordFile));
    }
    return {game::scanGames(options.games, [](const std::string& why) { spdlog::warn("skipped {}", why); }),
            rules};
}

void logContent(const session::Hub& hub, std::string_view verb, const Options& options) {
    const std::ptrdiff_t games = std::ssize(hub.catalogue().games());
    spdlog::log(games == 0 ? spdlog::level::warn : spdlog::level::info,
                "{} {} from {}, with {} password, saving in {}", verb, counted(games, "game"),
                printable(options.games), hub.rules().passwordHash.empty() ? "no" : "a",
                printable(options.store.folder));
}

// On the worker, since a large folder takes a while.
void reload(session::Hub& hub, session::Task& task, const Options& options) {
    task.start(
        hub.worker(), session::Worker::Lane::Advice,
        [options](const std::stop_token& /*stop*/) -> std::optional<Content> {
            try {
                return readContent(options);
            } catch (const std::invalid_argument& error) {
                spdlog::error("nothing was reloaded: {}", printable(error.what()));
                return std::nullopt;
            }
        },
        [&hub, &options](std::optional<Content> content) {
            if (content) {
                hub.replace(std::move(content->games), std::move(content->rules));
                logContent(hub, "reloaded: serving", options);
            }
        });
}

std::unique_ptr<session::Store> openData(const store::StoreOptions& options) {
    try {
        return store::openStore(options);
    } catch (const store::FolderInUse& error) {
        throw std::runtime_error{std::string{error.what()} + ". Stop it, or give --data another folder."};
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

    Content content = readContent(options);
    const std::unique_ptr<session::Store> store = openData(options.store);
    worker::ThreadWorker worker{
        [](const std::string& fault) { spdlog::error("the worker failed: {}", printable(fault)); }};
    session::Hub hub{
        game::Catalogue{{}},
        std::chrono::steady_clock::now,
        worker,
        session::Reach::Online,
        {.store = store.get(),
         .keepFor = std::chrono::ceil<std::chrono::seconds>(options.keepDays * std::chrono::days{1})}};
    hub.replace(std::move(content.games), std::move(content.rules));

    const auto announce = [&](const std::string& address, const std::string& metricsAddress) {
        std::cout << "listening on " << address << '\n'
                  << (metricsAddress.empty() ? "" : "metrics on " + metricsAddress + '\n') << std::flush;
        logContent(hub, "serving", options);
    };
    session::Task reloading;
    const auto onHangUp = [&, hadTerminal = isatty(STDERR_FILENO) != 0] {
        // The same signal comes when the terminal is closed, and then the server must not linger unseen.
        if (hadTerminal && isatty(STDERR_FILENO) == 0) {
            std::ignore = std::raise(SIGTERM);
        } else {
            reload(hub, reloading, options);
        }
    };
    net::serve(hub, worker, options.server, {announce, onHangUp});
}

int fail(std::string_view why, ExitStatus status) {
    std::cerr << "warren-server: " << printable(why) << '\n';
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) try {
    // A closed log pipe, a file that may not grow, or a reload before the loop runs must not end the server.
    for (const int signal : {SIGPIPE, SIGXFSZ, SIGHUP}) {
        std::ignore = std::signal(signal, SIG_IGN);
    }
    const auto arguments = std::span{argv, static_cast<std::size_t>(argc)}.subspan(1);
    if (const std::optional<Options> options = readOptions({arguments.begin(), arguments.end()})) {
        run(*options);
    }
    return 0;
} catch (const std::invalid_argument& error) {
    return fail(error.what(), ExitStatus::BadInput);
} catch (const std::exception& error) {
    return fail(error.what(), ExitStatus::Failed);
}
