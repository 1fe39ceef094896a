#include "client/bots/results_folder.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <vector>

#include "client/files.hpp"

namespace warren::client {
namespace {

constexpr const char* kResultsFile = "results.csv";
constexpr const char* kStandingsFile = "standings.csv";

}  // namespace

ResultsFolder::ResultsFolder(std::filesystem::path path, bool replaces) : path_{std::move(path)} {
    makeFolder(path_.string());
    std::vector<std::filesystem::path> earlier;
    for (const auto& entry : std::filesystem::directory_iterator{path_}) {
        if (const std::string name = entry.path().filename().string();
            name == kResultsFile || name == kStandingsFile || GameFiles::isOne(name)) {
            earlier.push_back(entry.path());
        }
    }
    if (!earlier.empty() && !replaces) {
        throw std::invalid_argument{
            fmt::format("{} holds a tournament's results already. Choose another --out, or add --replace.",
                        path_.string())};
    }
    for (const std::filesystem::path& file : earlier) {
        std::filesystem::remove(file);
    }
    results_.open(path_ / kResultsFile);
    appendResults(resultsHeading());
}

void ResultsFolder::write(const std::string& name, std::string_view text) const {
    writeFile(pathOf(name), text, IfExists::Replace);
}

void ResultsFolder::appendResults(std::string_view rows) {
    if (!(results_ << rows << std::flush)) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + pathOf(kResultsFile)};
    }
}

void ResultsFolder::writeStandings(std::string_view csv) const {
    write(kStandingsFile, csv);
}

}  // namespace warren::client
