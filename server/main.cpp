#include <malloc.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <iostream>
#include <span>

#include "common/exit_status.hpp"
#include "common/home.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/small_files.hpp"
#include "server/net/admin_client.hpp"
#include "server/net/log.hpp"
#include "server/options.hpp"
#include "server/runtime/secrets.hpp"
#include "server/ui/wording/administration.hpp"
#include "server/ui/wording/wording.hpp"

namespace {

using namespace warren;

/// What is read from files at the start, and again at SIGHUP.
struct Content {
    game::Catalogue games;
    app::ServerPolicy policy;
};

Content readContent(const Options& options) {
    app::ServerPolicy policy;
    policy.allowsPublishing = options.allowsPublishing;
    policy.mostRooms = options.mostRooms;
    policy.limitsAddresses = options.server.limits.playersPerAddress != 0;
    policy.longestIdle = std::chrono::ceil<Duration>(options.idleMinutes * std::chrono::minutes{1});
    policy.keepFor = std::chrono::ceil<std::chrono::seconds>(options.keepDays * std::chrono::days{1});
    if (!options.motdFile.empty()) {
        policy.notice = game::readNoticeFile(options.motdFile);
    }
    if (!options.passwordFile.empty()) {
        policy.passwordHash = hashOf(game::readPasswordFile(options.passwordFile));
    }
    return {game::scanGames(options.games, [](const std::string& why) { spdlog::warn("skipped {}", why); }),
            policy};
}

void logContent(const app::App& app, std::string_view verb, const Options& options) {
    const std::ptrdiff_t games = std::ssize(app.catalogue().games());
    spdlog::log(games == 0 ? spdlog::level::warn : spdlog::level::info,
                "{} {} from {}, with {} password, saving in {}", verb, counted(games, "game"),
                printable(options.games), app.policy().passwordHash.empty() ? "no" : "a",
                printable(options.store.folder));
    if (!app.policy().passwordHash.empty() && !app.policy().limitsAddresses) {
        spdlog::warn(
            "--max-per-address 0 lets anyone guess the password without limit; a large number does not");
    }
}

// On the worker, since a large folder takes a while.
void reload(app::App& app, Worker& worker, Task& task, const Options& options) {
    task.start(
        worker, Worker::Lane::Advice,
        [options](const std::stop_token& /*stop*/) -> std::optional<Content> {
            try {
                return readContent(options);
            } catch (const std::invalid_argument& error) {
                spdlog::error("nothing was reloaded: {}", printable(error.what()));
                return std::nullopt;
            }
        },
        [&app, &options](std::optional<Content> content) {
            if (content) {
                app.replace(std::move(content->games), std::move(content->policy));
                logContent(app, "reloaded: serving", options);
            }
        });
}

std::string adviceFor(storage::sqlite::Unusable::Cause cause) {
    using enum storage::sqlite::Unusable::Cause;
    switch (cause) {
        case Damaged: return storage::sqlite::kHowToRecover;
        case Empty:
            return "Put a whole backup in an empty folder as warren.db. Or, if nothing saved there is "
                   "wanted, "
                   "remove its warren.* files to start afresh.";
        case Foreign: return "Give --data another folder.";
        case Newer: return "Use that Warren, or a backup from before the upgrade.";
        case NoSpace: return "Free some space on that disk, and try again.";
        case Locked: return "Close that program, and try again.";
        case Other: break;
    }
    return "Check the path, and that this user may write there.";
}

void administer(const std::string& folder, std::string command) {
    std::ranges::replace_if(command, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    if (trim(command).empty() || command == "--help" || command == "-h" || command == "help") {
        writeStandardOutput(ui::kAdminHelp);
    } else {
        net::askServer(folder, command);
    }
}

void logActivity(const app::Activity& activity) {
    spdlog::info("{}", printable(ui::describe(activity)));
}

// Scripts read these lines, in this order.
void printAddresses(const net::Listening& listening) {
    const auto line = [](std::string_view what, const std::string& address) {
        return address.empty() ? "" : fmt::format("{} on {}\n", what, address);
    };
    try {
        writeStandardOutput(line("listening", listening.game) + line("metrics", listening.metrics) +
                            line("web", listening.web) + line("ssh", listening.ssh));
    } catch (const std::system_error& error) {
        spdlog::warn("listening on {}, but {}", listening.game, error.what());
    }
}

void logWaysIn(const app::Origin& origin) {
    if (const std::string url = ui::pageUrlOf(origin); !url.empty()) {
        spdlog::info("to play in a browser, open {}", url);
    }
    if (origin.entrances->sshPort != 0) {
        spdlog::info("to play in a terminal, type: ssh -p {} {}", origin.entrances->sshPort,
                     origin.server.host);
    }
}

void run(Options options) {
    if (options.store.folder.empty()) {
        options.store.folder = statePath("server");
    }
    if (options.adminCommand) {
        administer(options.store.folder, *options.adminCommand);
        return;
    }
    if (!options.backup.empty()) {
        storage::sqlite::backUp(options.store.folder, options.backup);
        return;
    }
    net::startLog(options.logLevel);

    // On another thread, which has a heap of its own. A reload frees all this, and the game thread's next
    // allocations would otherwise have to sort through it.
    Content content = std::async(std::launch::async, readContent, options).get();
    ThreadWorker worker{
        [](const std::string& fault) { spdlog::error("a job failed: {}", printable(fault)); }};
    Alarms alarms{std::chrono::steady_clock::now};
    options.store.warn = [](const std::string& text) { spdlog::warn("{}", printable(text)); };
    options.store.inform = [](const std::string& text) { spdlog::info("{}", text); };
    options.server.dataFolder = options.store.folder;
    std::error_code unreadable;  // Opening the store reports it.
    const bool isNew =
        !std::filesystem::exists(storage::sqlite::databaseIn(options.store.folder), unreadable);
    const std::unique_ptr<storage::Store> store = storage::sqlite::openStore(options.store, worker, alarms);
    app::App app{{&alarms, &worker, store.get(), ui::summaryOf, std::chrono::system_clock::now, logActivity},
                 std::move(content.games),
                 std::move(content.policy)};

    const auto announce = [&](const net::Listening& listening) {
        printAddresses(listening);
        logContent(app, "serving", options);
        if (isNew) {
            spdlog::info("there was no warren.db in that folder, so it has no saved games or scores yet");
        }
        logWaysIn(listening.origin);
    };
    Task reloading;
    const auto onHangUp = [&, hadTerminal = isatty(STDERR_FILENO) != 0] {
        // The same signal comes when the terminal is closed, and then the server must not linger unseen.
        if (hadTerminal && isatty(STDERR_FILENO) == 0) {
            std::ignore = std::raise(SIGTERM);
        } else {
            reload(app, worker, reloading, options);
        }
    };
    net::serve(app, store->gate(), alarms, worker, options.server, {announce, onHangUp});
}

// glibc otherwise saves up work, and then does milliseconds of it in one of the game thread's calls.
void tuneAllocator() {
#ifdef M_MXFAST
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started.
    mallopt(M_MXFAST, 0);           // Merging all the small blocks that a worker has freed.
    mallopt(M_TRIM_THRESHOLD, -1);  // Giving tens of megabytes back at once. They are used again instead.
    // Blocks larger than any frame still go back, each as it is freed.
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

int fail(std::string_view why, ExitStatus status) {
    std::cerr << "warren-server: " << printable(why) << '\n';
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) try {
    fillClosedStandardStreams();
    // A closed log pipe, a file that may not grow, or a reload before the loop runs must not end the server.
    for (const int signal : {SIGPIPE, SIGXFSZ, SIGHUP}) {
        std::ignore = std::signal(signal, SIG_IGN);
    }
    tuneAllocator();
    const auto arguments = std::span{argv, static_cast<std::size_t>(argc)}.subspan(1);
    if (const std::optional<Options> options = readOptions({arguments.begin(), arguments.end()})) {
        run(*options);
    }
    return 0;
} catch (const storage::sqlite::FolderInUse& error) {
    return fail(std::string{error.what()} + ". Stop it, or give --data another folder.", ExitStatus::Failed);
} catch (const storage::sqlite::Unusable& error) {
    return fail(std::string{error.what()} + ". " + adviceFor(error.cause()), ExitStatus::Failed);
} catch (const std::invalid_argument& error) {
    return fail(error.what(), ExitStatus::BadInput);
} catch (const std::bad_alloc&) {
    return fail("out of memory", ExitStatus::Failed);
} catch (const std::exception& error) {
    return fail(error.what(), ExitStatus::Failed);
}
