#include "server/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "common/text.hpp"
#include "server/game/file/small_files.hpp"

namespace warren {
namespace {

constexpr const char* kCommandLineOnly = "Only on the command line";

/// Reads the options' values in layers. CLI11's own config files and variables would put the file above the
/// environment, and their errors would name neither a line nor a variable.
class OptionReader {
public:
    OptionReader() {
        options_.server.limits.players = net::playersThatDescriptorsAllow();
        app_.set_help_flag("-h,--help", "Show this help")->group(kCommandLineOnly);
        app_.set_version_flag("--version", "warren-server " WARREN_VERSION, "Show the version")
            ->group(kCommandLineOnly);
        app_.footer(
            "Each option is also a variable, such as WARREN_MAX_PLAYERS=30, and a line of the config file, "
            "such as\n"
            "max-players = 30. The command line wins over a variable, and a variable over the file.");
        app_.option_defaults()->take_last();
        declareNetwork();
        declareContent();
        declareLimits();
        declareOperation();
    }

    std::optional<Options> read(const std::vector<std::string>& arguments) {
        try {
            refusePasswordInEnvironment();
            applyVariable("config");
            apply(arguments, "");
            applyConfigFile();
            for (const std::string& name : settingNames()) {
                applyVariable(name);
            }
            apply(arguments, "");
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return std::nullopt;
        }
        if (metricsPort_) {
            options_.server.metrics = {metricsAddress_, *metricsPort_};
        }
        return options_;
    }

private:
    template <typename Value>
    CLI::Option* declare(const std::string& name, const std::string& form, Value& value,
                         const std::string& help) {
        return app_.add_option(name, value, help)->option_text(form);
    }

    void declareNetwork() {
        declare("--bind", "ADDRESS [127.0.0.1]", options_.server.game.address,
                "Where to listen; :: is every interface, IPv4 too");
        declare("--port", "N [7420]", options_.server.game.port, "The TCP port; 0 picks a free one")
            ->check(CLI::Range(0, UINT16_MAX));
        app_.add_option_function<std::string>(
                "--public-address",
                [this](const std::string& text) { options_.server.publicAddress = parseAddress(text); },
                "Where a room's invitation tells friends to connect [this machine's address]")
            ->option_text("HOST[:PORT]");
        declare("--password-file", "FILE", options_.passwordFile, "Let in only those who give its first line")
            ->check([](const std::string& path) { return path.empty() ? "its name is empty" : ""; });
    }

    void declareContent() {
        declare("--games", "DIR", options_.games,
                "The folder of games, searched recursively [the bundled games]");
        declare("--motd-file", "FILE", options_.motdFile,
                "A message of the day, for the greeting and the menu");
        declare("--data", "DIR", options_.store.folder,
                "Where games and scores are saved [$XDG_STATE_HOME/warren/server]");
        app_.add_flag("--sync", options_.store.syncsEachCommit,
                      "Wait for the disk at each commit, so that a power cut loses nothing");
        declare("--keep-days", "N [30]", options_.keepDays, "How long an unfinished game is kept")
            ->check(numberFrom(1e-6, 36'500));
        declare("--max-data-mb", "N", options_.store.mostMegabytes,
                "Prune the least valuable runs to keep the saved data this small [no limit]")
            ->check(CLI::Range(1, INT32_MAX));
    }

    void declareLimits() {
        net::Limits& limits = options_.server.limits;
        declare("--max-players", "N", limits.players,
                "Connections at once [what the descriptor limit allows]")
            ->check(CLI::Range(1, INT32_MAX));
        declare("--max-per-address", "N [64]", limits.playersPerAddress,
                "Connections at once from one address; 0 lifts this, and the limit on their rate")
            ->check(CLI::Range(0, INT32_MAX));
        declare("--max-rooms", "N [20000]", options_.mostRooms, "Rooms at once, solo games included")
            ->check(CLI::Range(1, INT32_MAX));
        declare("--idle-minutes", "N [30]", options_.idleMinutes,
                "How long a visitor may do nothing in the lobby; 0 lifts the limit")
            ->check(numberFrom(0, 1e6));
    }

    void declareOperation() {
        declare("--metrics-port", "N", metricsPort_, "Serve /metrics and /health over HTTP on this port")
            ->check(CLI::Range(0, UINT16_MAX));
        declare("--metrics-bind", "ADDRESS [127.0.0.1]", metricsAddress_, "Where to listen for those");
        declare("--log-level", "LEVEL [info]", options_.logLevel,
                "debug (every connection), info, warn or error")
            ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
        declare("--config", "FILE", configFile_, "Read options from this file");
        declare("--backup", "FILE", options_.backup,
                "Copy the saved data to a new file and exit; safe beside a running server")
            ->group(kCommandLineOnly);
    }

    // CLI::Range lets "nan" through.
    static CLI::Validator numberFrom(double least, double most) {
        return {[=](const std::string& text) {
                    const double value = parseNumber<double>(text).value_or(-1);
                    return value >= least && value <= most
                               ? ""
                               : fmt::format("{} is not a number from {} to {}", quote(text), least, most);
                },
                ""};
    }

    [[nodiscard]] std::vector<std::string> settingNames() const {
        std::vector<std::string> names;
        for (const CLI::Option* option : app_.get_options()) {
            if (option->get_group() != kCommandLineOnly && !option->check_lname("config")) {
                names.push_back(option->get_lnames().front());
            }
        }
        return names;
    }

    void apply(const std::vector<std::string>& arguments, const std::string& source) {
        try {
            app_.parse(std::vector<std::string>{arguments.rbegin(), arguments.rend()});
        } catch (const CLI::Success&) {
            throw;
        } catch (const CLI::Error& error) {
            throw std::invalid_argument{
                fmt::format("{}{}. Try 'warren-server --help'.", source, error.what())};
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument{source + error.what()};
        }
    }

    void applyVariable(const std::string& name) {
        std::string variable = "WARREN_" + uppered(name);
        std::ranges::replace(variable, '-', '_');
        // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started yet.
        if (const char* value = std::getenv(variable.c_str()); value != nullptr && *value != '\0') {
            apply({fmt::format("--{}={}", name, value)}, variable + ": ");
        }
    }

    // To pass it over would leave open a server that its host believes closed.
    static void refusePasswordInEnvironment() {
        if (std::getenv("WARREN_PASSWORD") != nullptr) {  // NOLINT(concurrency-mt-unsafe): as above.
            throw std::invalid_argument{
                "WARREN_PASSWORD is not read. Put the password in a file, and set WARREN_PASSWORD_FILE."};
        }
    }

    void applyConfigFile() {
        if (configFile_.empty()) {
            return;
        }
        const std::vector<std::string> names = settingNames();
        const game::SourceFile file = game::readSmallFile(configFile_);
        for (const game::SourceLine& line : file.lines()) {
            if (line.isComment()) {
                continue;
            }
            const std::string source = fmt::format("{}:{}: ", file.path(), line.number);
            const std::size_t equals = std::min(line.text.find('='), line.text.size() - 1);
            const std::string_view name = trim(line.text.substr(0, equals));
            const std::string_view value = valueIn(trim(line.text.substr(equals + 1)));
            if (value.empty()) {
                throw std::invalid_argument{
                    fmt::format("{}found {}, expected NAME = VALUE", source, quote(line.text))};
            }
            if (std::ranges::count(names, name) == 0) {
                throw std::invalid_argument{fmt::format("{}there is no option {}. There are: {}.", source,
                                                        quote(name), join(names, ", "))};
            }
            apply({fmt::format("--{}={}", name, value)}, source);
        }
    }

    // Without its quotes, if it has any, or a comment after it.
    static std::string_view valueIn(std::string_view text) {
        if (const std::size_t end = text.find('"', 1);
            text.starts_with('"') && end != std::string_view::npos) {
            return text.substr(1, end - 1);
        }
        return text.starts_with('#') ? "" : trim(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
    }

    CLI::App app_{"Hosts Warren's games for the warren client, telnet and netcat.", "warren-server"};
    Options options_;
    std::string configFile_;
    std::optional<std::uint16_t> metricsPort_;
    std::string metricsAddress_ = "127.0.0.1";
};

}  // namespace

std::optional<Options> readOptions(const std::vector<std::string>& arguments) {
    return OptionReader{}.read(arguments);
}

}  // namespace warren
