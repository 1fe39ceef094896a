#include "server/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "common/home.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "common/variables.hpp"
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
            "With 'admin COMMAND' after the options, it talks to the server that runs on --data; see admin "
            "--help.\n"
            "Each option is also a variable, such as WARREN_MAX_PLAYERS=30, and a line of the config file, "
            "such as\n"
            "max-players = 30. The command line wins over a variable, and a variable over the file.\n"
            "Numbers are decimal, and a path may start with ~.");
        app_.option_defaults()->take_last();
        declareNetwork();
        declareContent();
        declareLimits();
        declareOperation();
        for (CLI::Option* option : app_.get_options()) {
            option->check(notAnOption);
        }
    }

    [[nodiscard]] bool takesValue(const std::string& argument) const {
        const CLI::Option* option = app_.get_option_no_throw(argument);
        return option != nullptr && option->get_items_expected_max() > 0;
    }

    std::optional<Options> read(const std::vector<std::string>& arguments) {
        try {
            applyVariable("config");
            apply(arguments, "");
            applyConfigFile();
            ++layer_;
            for (const std::string& name : settingNames()) {
                applyVariable(name);
            }
            ++layer_;
            apply(arguments, "");
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            app_.exit(request, text);
            writeStandardOutput(text.str());
            return std::nullopt;
        }
        checkEnvironment();
        expandPublic();
        keepDataOfUnexpandedPath();
        if (metricsPort_) {
            options_.server.metrics = {metricsAddress_, *metricsPort_};
        }
        for (const std::string& warning : warnings_) {
            std::cerr << "warren-server: warning: " << printable(warning) << '\n';
        }
        return options_;
    }

private:
    template <typename Value>
    CLI::Option* declare(const std::string& name, const std::string& form, Value& value,
                         const std::string& help) {
        return app_.add_option(name, value, help)->option_text(form);
    }

    CLI::Option* declarePath(const std::string& name, const std::string& form, std::string& path,
                             const std::string& help) {
        const auto take = [this, name, &path](const std::string& text) {
            path = withHomeExpanded(text);
            typedPaths_[name] = text;
        };
        return app_.add_option_function<std::string>(name, take, help)->option_text(form);
    }

    void declareNetwork() {
        app_.add_flag("--public", isPublic_,
                      "Let everyone in: short for --bind :: --web-port 7480 --ssh-port 7422");
        declare("--bind", "ADDRESS [127.0.0.1]", options_.server.game.address,
                "Where to listen; :: is every interface, IPv4 too");
        declare("--port", "N [7420]", options_.server.game.port, "The TCP port; 0 picks a free one")
            ->transform(wholeNumberFrom(0, UINT16_MAX));
        declare("--web-port", "N", options_.server.webPort, "Serve the page for browsers on this port [off]")
            ->transform(wholeNumberFrom(0, UINT16_MAX));
        declare("--ssh-port", "N", options_.server.sshPort, "Let players in by SSH on this port [off]")
            ->transform(wholeNumberFrom(0, UINT16_MAX));
        app_.add_option_function<std::string>(
                "--public-address",
                [this](const std::string& text) { options_.server.publicAddress = parseAddress(text); },
                "Where a room's invitation tells friends to connect [this machine's address]")
            ->option_text("HOST[:PORT]");
        app_.add_option_function<std::string>(
                "--public-url",
                [this](const std::string& text) { options_.server.publicUrl = net::parsePublicUrl(text); },
                "The page's address, for invitations' links [from the public address]")
            ->option_text("URL");
        declare("--trusted-proxy", "ADDRESS", options_.server.trustedProxy,
                "Believe X-Forwarded-For from this IP address [none]");
        declarePath("--password-file", "FILE", options_.passwordFile,
                    "Let in only those who give its first line")
            ->check(notEmpty);
    }

    void declareContent() {
        declarePath("--games", "DIR", options_.games,
                    "The folder of games, searched recursively [the bundled games]");
        declarePath("--motd-file", "FILE", options_.motdFile,
                    "A message of the day, for the greeting and the menu");
        app_.add_flag("--allow-publishing", options_.allowsPublishing,
                      "Let players with a claimed name keep drafts here, and publish games");
        declarePath("--data", "DIR", options_.store.folder,
                    "Where games and scores are saved [$XDG_STATE_HOME/warren/server]");
        app_.add_flag("--sync", options_.store.syncsEachCommit,
                      "Wait for the disk at each commit, so that a power cut loses nothing");
        declare("--keep-days", "N [30]", options_.keepDays,
                "How long to keep an unfinished game, or a solo run that was quit or lost")
            ->check(numberFrom(1e-6, 36'500));
        declare("--max-data-mb", "N", options_.store.mostMegabytes,
                "Prune the least valuable runs to keep the saved data this small [no limit]")
            ->transform(wholeNumberFrom(1, INT32_MAX));
    }

    void declareLimits() {
        net::Limits& limits = options_.server.limits;
        declare("--max-players", "N", limits.players,
                "Connections at once [what the descriptor limit allows]")
            ->transform(wholeNumberFrom(1, INT32_MAX));
        declare("--max-per-address", "N [64]", limits.playersPerAddress,
                "Connections at once from one address; 0 lifts every limit that is counted by address")
            ->transform(wholeNumberFrom(0, INT32_MAX));
        declare("--max-rooms", "N [20000]", options_.mostRooms, "Rooms at once, solo games included")
            ->transform(wholeNumberFrom(1, INT32_MAX));
        declare("--idle-minutes", "N [30]", options_.idleMinutes,
                "How long a visitor may do nothing in the lobby; 0 lifts the limit")
            ->check(numberFrom(0, 1e6));
    }

    void declareOperation() {
        declare("--metrics-port", "N", metricsPort_, "Serve /metrics and /health over HTTP on this port")
            ->transform(wholeNumberFrom(0, UINT16_MAX));
        declare("--metrics-bind", "ADDRESS [127.0.0.1]", metricsAddress_, "Where to listen for those");
        declare("--log-level", "LEVEL [info]", options_.logLevel,
                "debug (every connection), info, warn or error")
            ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
        declarePath("--config", "FILE", configFile_, "Read options from this file")->check(notEmpty);
        declarePath("--backup", "FILE", options_.backup,
                    "Copy the saved data to a new file and exit; safe beside a running server")
            ->check(notEmpty)
            ->group(kCommandLineOnly);
    }

    // An unset shell variable must not turn the option off.
    static std::string notEmpty(const std::string& path) { return path.empty() ? "its name is empty" : ""; }

    // With $DIR unset, `--data $DIR --password-file=FILE` would give an open server.
    static std::string notAnOption(const std::string& value) {
        return value.starts_with("--") ? "its value is missing before " + quote(value) : "";
    }

    // Rewrites the number, since CLI11 reads a leading zero as octal.
    static CLI::Validator wholeNumberFrom(int least, int most) {
        return {[=](std::string& text) -> std::string {
                    const std::string_view digits = trim(text);
                    const int value =
                        parseNumber<int>(digits.substr(digits.starts_with('+') ? 1 : 0)).value_or(-1);
                    if (value < least || value > most) {
                        return fmt::format("{} is not a decimal whole number from {} to {}", quote(text),
                                           least, most);
                    }
                    text = std::to_string(value);
                    return "";
                },
                ""};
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
            for (const CLI::Option* option : app_.get_options()) {
                if (option->count() > 0) {
                    layerOf_[option->get_name()] = layer_;
                }
            }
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
        const auto found = variables_.find(variableOf(name));
        if (found != variables_.end() && !found->second.empty()) {
            apply({fmt::format("--{}={}", name, found->second)}, found->first + ": ");
        }
    }

    void applyConfigFile() {
        if (configFile_.empty()) {
            return;
        }
        const std::vector<std::string> names = settingNames();
        std::map<std::string, int> lines;
        for (const game::Setting& setting : game::readConfigFile(configFile_)) {
            const std::string source = fmt::format("{}:{}: ", configFile_, setting.line);
            if (std::ranges::count(names, setting.name) == 0) {
                throw std::invalid_argument{fmt::format("{}there is no option {}. There are: {}.", source,
                                                        quote(setting.name), join(names, ", "))};
            }
            if (const int earlier = std::exchange(lines[setting.name], setting.line); earlier != 0) {
                warnings_.push_back(
                    fmt::format("{}this replaces the {} of line {}.", source, setting.name, earlier));
            }
            apply({fmt::format("--{}={}", setting.name, setting.value)}, source);
        }
        if (lines.empty()) {
            warnings_.push_back(configFile_ + " sets no option.");
        }
    }

    // As if its three options stood in its place, ahead of any that are given with it.
    void expandPublic() {
        constexpr std::uint16_t kWebPort = 7480;
        constexpr std::uint16_t kSshPort = 7422;
        const auto decides = [this](const std::string& name) {
            return isPublic_ && layerOf_["--public"] > layerOf_[name];
        };
        net::ServerOptions& server = options_.server;
        server.game.address = decides("--bind") ? "::" : server.game.address;
        server.webPort = decides("--web-port") ? kWebPort : server.webPort;
        server.sshPort = decides("--ssh-port") ? kSshPort : server.sshPort;
        if (!server.webPort && (server.publicUrl || !server.trustedProxy.empty())) {
            warnings_.emplace_back(
                "--public-url and --trusted-proxy are for the page, which needs --web-port or --public.");
        }
    }

    // To pass a variable over could leave open a server that its host believes closed.
    void checkEnvironment() {
        const bool hasPassword = !options_.passwordFile.empty();
        std::vector<std::string> names = settingNames();
        names.emplace_back("config");
        std::ranges::copy(checkVariables(variables_, names, hasPassword), std::back_inserter(warnings_));
        if (!hasPassword && variables_.contains("WARREN_PASSWORD_FILE")) {
            throw std::invalid_argument{
                "WARREN_PASSWORD_FILE is empty. Name a file, or unset it for a server with no password."};
        }
        if (!hasPassword && configFile_.empty() && variables_.contains("WARREN_CONFIG")) {
            throw std::invalid_argument{"WARREN_CONFIG is empty. Name a file, or unset it."};
        }
    }

    // Earlier versions saved in a folder called "~", and an upgrade must not seem to lose its games.
    void keepDataOfUnexpandedPath() {
        const auto holdsData = [](const std::string& folder) {
            std::error_code unknown;
            return std::filesystem::exists(storage::sqlite::databaseIn(folder), unknown);
        };
        const std::string& typed = typedPaths_["--data"];
        std::string& folder = options_.store.folder;
        if (typed.starts_with('$')) {
            warnings_.push_back(fmt::format("saving in ./{}, as only ~ is expanded in a path.", typed));
        } else if (typed != folder && holdsData(typed) && !holdsData(folder)) {
            warnings_.push_back(fmt::format(
                "using ./{}, where the saved games are. Stop the server and move that folder to {}.", typed,
                folder));
            folder = "./" + typed;
        }
    }

    CLI::App app_{"Hosts Warren's games for browsers, ssh, the warren client, telnet and netcat.",
                  "warren-server"};
    Options options_;
    Variables variables_ = readVariables();
    std::vector<std::string> warnings_;
    std::map<std::string, std::string> typedPaths_;
    /// 1 for the config file, 2 for the environment and 3 for the command line.
    int layer_ = 1;
    /// The last that gave each option.
    std::map<std::string, int> layerOf_;
    bool isPublic_ = false;
    std::string configFile_;
    std::optional<std::uint16_t> metricsPort_;
    std::string metricsAddress_ = "127.0.0.1";
};

}  // namespace

std::optional<Options> readOptions(const std::vector<std::string>& arguments) {
    OptionReader reader;
    // What follows it is not read as options, since a nuisance may well be called "--help".
    auto admin = arguments.begin();
    while (admin != arguments.end() && *admin != "admin") {
        admin += reader.takesValue(*admin) && admin + 1 != arguments.end() ? 2 : 1;
    }
    std::optional<Options> options = reader.read({arguments.begin(), admin});
    if (options && admin != arguments.end()) {
        options->adminCommand = join({admin + 1, arguments.end()}, " ");
    }
    return options;
}

}  // namespace warren
