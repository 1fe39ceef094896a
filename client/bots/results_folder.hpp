#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "client/bots/reports.hpp"

namespace warren::client {

/// Where a tournament keeps its results. A failed write throws `std::system_error`.
class ResultsFolder {
public:
    /// Throws `std::invalid_argument` if it holds an earlier tournament, unless that is to be replaced.
    ResultsFolder(std::filesystem::path path, bool replaces);

    /// Any thread may call this, for a game of its own.
    void write(const std::string& name, std::string_view text) const;
    /// At once, so that a tournament that is stopped keeps the games that it has had.
    void appendResults(std::string_view rows);
    void writeStandings(std::string_view csv) const;

    [[nodiscard]] std::string pathOf(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
    std::ofstream results_;
};

}  // namespace warren::client
