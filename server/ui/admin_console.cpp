#include "server/ui/admin_console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text.hpp"
#include "server/ui/parser.hpp"
#include "server/ui/wording/administration.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

using Admin = app::Administration;
using PartKind = AdminConsole::Part::Kind;

struct AdminSyntax {
    std::string_view word;
    std::string_view arguments;
    std::ptrdiff_t fewest = 0;
    std::ptrdiff_t most = 0;
};

constexpr std::array kAdminSyntax{
    AdminSyntax{"who", ""},
    AdminSyntax{"announce", " TEXT", 1, PTRDIFF_MAX},
    AdminSyntax{"kick", " NAME", 1, 1},
    AdminSyntax{"ban", " NAME|ADDRESS [DAYS]", 1, 2},
    AdminSyntax{"unban", " NAME|ADDRESS", 1, 1},
    AdminSyntax{"bans", ""},
    AdminSyntax{"forget", " NAME", 1, 1},
    AdminSyntax{"new-key", " NAME", 1, 1},
    AdminSyntax{"unpublish", " GAME", 1, 1},
    AdminSyntax{"results", ""},
    AdminSyntax{"prune", ""},
};

void checkAdminSyntax(std::string_view word, std::string_view arguments) {
    const auto* syntax = std::ranges::find(kAdminSyntax, word, &AdminSyntax::word);
    if (syntax == kAdminSyntax.end()) {
        throw ParseError{
            fmt::format("There is no command {}. Try 'warren-server admin --help'.", quote(word))};
    }
    std::ptrdiff_t count = 0;
    while (!takeWord(arguments).empty()) {
        ++count;
    }
    if (count < syntax->fewest || count > syntax->most) {
        throw ParseError{fmt::format("Type: warren-server [--data DIR] admin {}{}", word, syntax->arguments)};
    }
}

}  // namespace

template <typename Value>
Callback<Value> AdminConsole::answering(std::function<std::string(const Value&)> word) {
    return {task_.begin(), [this, word = std::move(word)](Result<Value> result) {
                if (const Refusal* refusal = result.refusal()) {
                    refuse(problemOf(*refusal));
                } else {
                    const std::string text = word(result.take());
                    hooks_.send({more_ ? PartKind::More : PartKind::Last, text});
                }
            }};
}

template <typename Value>
Callback<Value> AdminConsole::confirming(std::function<std::string(const Value&)> word) {
    return answering<Value>([this, word = std::move(word)](const Value& value) {
        const std::optional<Refusal> trouble = administration_->savingTrouble();
        return word(value) +
               (trouble ? "That is in force, but a restart may undo it. " + problemOf(*trouble) + '\n' : "");
    });
}

void AdminConsole::run(std::string_view line) {
    hooks_.log("admin " + printable(line));
    try {
        const std::string word = lowered(takeWord(line));
        checkAdminSyntax(word, line);
        dispatch(word, trim(line));
    } catch (const ParseError& error) {
        refuse(error.what());
    } catch (const Refusal& refusal) {
        refuse(problemOf(refusal));
    }
}

void AdminConsole::dispatch(std::string_view word, std::string_view arguments) {
    const std::string name{arguments};
    if (word == "who") {
        listConnections(players::PlayerId::None, connectionsHeading());
    } else if (word == "announce") {
        const auto count = static_cast<long long>(administration_->announce(arguments));
        hooks_.send({PartKind::Last, fmt::format("Announced to {}.\n", counted(count, "connection"))});
    } else if (word == "kick") {
        const players::Person person = administration_->kick(name);
        hooks_.send(
            {PartKind::Last, fmt::format("Disconnected {}, from {}.\n", person.name, person.address)});
    } else if (word == "ban") {
        ban(arguments);
    } else if (word == "unban") {
        const std::optional<std::string> address = hooks_.addressOf(name);
        administration_->unban(address.value_or(name), address.has_value(),
                               confirming<players::Ban>([](const players::Ban& lifted) {
                                   return lifted.name + " is no longer banned.\n";
                               }));
    } else if (word == "bans") {
        std::string text;
        for (const players::Ban& each : administration_->bans()) {
            text += describe(each);
        }
        hooks_.send({PartKind::Last, text.empty() ? "Nobody is banned.\n" : text});
    } else if (word == "forget") {
        administration_->forget(
            name, answering<Admin::Removed>([](const Admin::Removed& removed) { return describe(removed); }));
    } else if (word == "new-key") {
        administration_->replaceKeys(name, confirming<Admin::NewKey>([](const Admin::NewKey& made) {
                                         return fmt::format(
                                             "The old keys of {} no longer work. Give them this: login {}\n",
                                             made.name, made.key);
                                     }));
    } else if (word == "unpublish") {
        administration_->unpublish(
            name, answering<std::string>([](const std::string& gone) { return gone + " is withdrawn.\n"; }));
    } else if (word == "results") {
        listResults(0, std::string{kResultsHeading});
    } else {
        administration_->prune(
            answering<bool>([](bool /*isDone*/) { return "Nothing more can be pruned.\n"; }));
    }
}

void AdminConsole::ban(std::string_view arguments) {
    constexpr double kMostDays = 36'500;
    const std::string name{takeWord(arguments)};
    std::optional<Duration> length;
    if (!arguments.empty()) {
        const double days = parseNumber<double>(arguments).value_or(0);
        if (std::isnan(days) || days <= 0 || days > kMostDays) {
            throw ParseError{fmt::format("{} is not a number of days, above 0 and up to {}.",
                                         quote(arguments), kMostDays)};
        }
        length = std::chrono::ceil<Duration>(days * std::chrono::days{1});
    }
    const std::optional<std::string> address = hooks_.addressOf(name);
    administration_->ban(
        address.value_or(name), address.has_value(), length,
        confirming<Admin::Banned>([](const Admin::Banned& banned) { return describe(banned); }));
}

void AdminConsole::listConnections(players::PlayerId after, std::string text) {
    const std::vector<Admin::Connection> some = administration_->connections(after);
    for (const Admin::Connection& connection : some) {
        text += describe(connection);
    }
    if (!some.empty()) {
        more_ = [this, last = some.back().id] { listConnections(last, ""); };
    }
    hooks_.send({more_ ? PartKind::More : PartKind::Last, std::move(text)});
}

void AdminConsole::listResults(long long after, const std::string& heading) {
    using Rows = std::vector<storage::ResultRow>;
    administration_->results(after, answering<Rows>([this, heading](const Rows& rows) {
                                 std::string text = heading;
                                 for (const storage::ResultRow& row : rows) {
                                     text += csvOf(row);
                                 }
                                 if (!rows.empty()) {
                                     more_ = [this, last = rows.back().number] { listResults(last, ""); };
                                 }
                                 return text;
                             }));
}

void AdminConsole::refuse(const std::string& why) const {
    hooks_.log("admin was refused: " + why);
    hooks_.send({PartKind::Refusal, why});
}

}  // namespace warren::ui
