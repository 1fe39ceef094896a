#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/net/server.hpp"
#include "server/storage/sqlite/store.hpp"

namespace warren {

struct Options {
    net::ServerOptions server;
    storage::sqlite::StoreOptions store;
    std::string games = game::bundledGamesFolder();
    std::string motdFile;
    std::string passwordFile;
    std::size_t mostRooms = 20'000;
    double idleMinutes = 30;
    double keepDays = 30;
    bool allowsPublishing = false;
    std::string backup;
    /// The words after `admin`, if that was given.
    std::optional<std::string> adminCommand;
    std::string logLevel = "info";
};

/// From the config file, then the environment, then `arguments`: the later wins. Nothing if it has printed
/// the help or the version instead. Warnings go to stderr. Throws `std::invalid_argument`, which says where
/// the fault is.
[[nodiscard]] std::optional<Options> readOptions(const std::vector<std::string>& arguments);

}  // namespace warren
