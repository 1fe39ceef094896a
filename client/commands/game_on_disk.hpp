#pragma once

#include <filesystem>
#include <map>

#include "client/programs/descriptor.hpp"
#include "server/game/edit/draft_file.hpp"

namespace warren::client {

/// A game's files, while `warren edit` has them open. Unsaved work is kept in the state folder.
class GameOnDisk final : public game::DraftFile {
public:
    /// `kind` is needed only for a new file. Throws `game::LoadError`, `std::invalid_argument` or
    /// `std::runtime_error`.
    GameOnDisk(const std::string& path, const std::string& kind);

    [[nodiscard]] const std::string& name() const override { return name_; }
    [[nodiscard]] game::SharedDraft saved() const override { return saved_; }
    [[nodiscard]] game::SharedDraft recovered() const override { return recovered_; }
    [[nodiscard]] game::SharedPaths takenPaths() const override { return taken_; }
    /// It has unsaved work, which the next editor will recover.
    [[nodiscard]] bool keepsWork() const;

    [[nodiscard]] std::string changedFile(const game::Draft& draft) const override;
    void save(const game::SharedDraft& draft) override;
    void reload() override;
    void keepUnsaved(const game::SharedDraft& draft) override;

private:
    /// By a file's path from the first one's folder. A file that is not listed is expected to be missing.
    using Hashes = std::map<std::string, std::string>;

    void lock();
    void read();
    void recover();
    void listFolder();
    [[nodiscard]] std::string pathOf(const std::string& file) const;
    /// Empty if it is missing, or cannot be read.
    [[nodiscard]] std::string hashOnDisk(const std::string& file) const;

    std::filesystem::path path_;
    std::string name_;
    std::string recoveryPath_;
    Descriptor lock_;
    game::SharedDraft saved_;
    game::SharedDraft recovered_;
    game::SharedPaths taken_;
    /// Of the files that the work began from.
    Hashes known_;
};

}  // namespace warren::client
