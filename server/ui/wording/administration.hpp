#pragma once

#include <string>
#include <string_view>

#include "server/app/app.hpp"

// What the operator reads. All but the log's text is whole lines.

namespace warren::ui {

constexpr std::string_view kAdminHelp =
    "Usage: warren-server [--data DIR] admin COMMAND\n"
    "  who                      list who is connected, with addresses and times\n"
    "  announce TEXT            tell everyone\n"
    "  kick NAME                disconnect someone\n"
    "  ban NAME|ADDRESS [DAYS]  disconnect them and keep them out, for good without DAYS\n"
    "  unban NAME|ADDRESS       lift a ban\n"
    "  bans                     list the bans\n"
    "  forget NAME              remove a name's account, scores and runs\n"
    "  new-key NAME             replace a claimed name's keys by a new one\n"
    "  unpublish GAME           withdraw a player's game, such as by/ann/maze\n"
    "  results                  print every finished game's results as CSV\n"
    "  prune                    delete now what has expired, or is over the size limit\n";

[[nodiscard]] std::string connectionsHeading();
[[nodiscard]] std::string describe(const app::Administration::Connection& connection);
[[nodiscard]] std::string describe(const app::Administration::Banned& banned);
[[nodiscard]] std::string describe(const app::Administration::Removed& removed);
[[nodiscard]] std::string describe(const players::Ban& ban);

constexpr std::string_view kResultsHeading =
    "finished,run,room,game,mode,seat,name,result,place,points,moves,seconds\n";
[[nodiscard]] std::string csvOf(const storage::ResultRow& row);

/// For the log.
[[nodiscard]] std::string describe(const app::Activity& activity);

}  // namespace warren::ui
