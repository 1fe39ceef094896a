#include "server/storage/null_store.hpp"

#include "server/runtime/secrets.hpp"

namespace warren::storage {
namespace {

Refusal nothingSaved() {
    return Refusal{Reason::NothingSaved};
}

// NOLINTBEGIN(readability-named-parameter): nearly every argument is ignored.
class NullRooms final : public RoomRepository {
public:
    void claimNewCode(Callback<std::string> done) override { done(randomCode(kRoomCodeLength)); }
    void load(const std::string&, Date, Callback<std::optional<LoadedRoom>> done) override {
        done(std::optional<LoadedRoom>{});
    }
    void release(const std::string&) override {}
    void save(const std::string&, const RoomRecord&, Date) override {}
    void remove(const std::string&) override {}
    void expire(Date, Callback<int> done) override { done(0); }
    void codeOfToken(const std::string&, Callback<std::optional<std::string>> done) override {
        done(std::optional<std::string>{});
    }
    void latest(int, Callback<std::vector<Listing>> done) override { done(std::vector<Listing>{}); }
};

class NullRuns final : public RunRepository {
public:
    explicit NullRuns(std::optional<match::RunRecord> onlyRun) : onlyRun_{std::move(onlyRun)} {}

    void save(const std::string&, const SavedRun&, std::string) override {}
    void append(const std::string&, const match::Event&, match::GameTime) override {}
    void latest(Date, int, Callback<std::vector<Listing>> done) override { done(nothingSaved()); }

    void find(const std::string&, Callback<std::optional<SavedRun>> done) override {
        if (onlyRun_) {
            done(std::optional{SavedRun{*onlyRun_, Date{}, Date{}}});
        } else {
            done(nothingSaved());
        }
    }

private:
    std::optional<match::RunRecord> onlyRun_;
};

class NullScores final : public ScoreRepository {
public:
    void add(const GamePointer&, const Score&) override {}
    void rank(const GamePointer&, const Score&, Callback<std::optional<match::Rank>> done) override {
        done(std::optional<match::Rank>{});
    }
    void top(const GamePointer&, int, Callback<std::vector<Score>> done) override { done(nothingSaved()); }
};

class NullPuzzles final : public PuzzleRepository {
public:
    void add(const std::string&, const GamePointer&) override {}
    void find(const std::string&, Callback<GamePointer> done) override { done(nothingSaved()); }
    [[nodiscard]] std::uint64_t seedFor(const std::string&) const override { return 0; }
};
// NOLINTEND(readability-named-parameter)

class NullStore final : public Store {
public:
    explicit NullStore(std::optional<match::RunRecord> onlyRun) : runs_{std::move(onlyRun)} {}

    [[nodiscard]] RoomRepository& rooms() override { return rooms_; }
    [[nodiscard]] RunRepository& runs() override { return runs_; }
    [[nodiscard]] ScoreRepository& scores() override { return scores_; }
    [[nodiscard]] PuzzleRepository& puzzles() override { return puzzles_; }
    [[nodiscard]] CommitGate& gate() override { return gate_; }
    [[nodiscard]] bool keepsData() const override { return false; }

private:
    NullRooms rooms_;
    NullRuns runs_;
    NullScores scores_;
    NullPuzzles puzzles_;
    CommitGate gate_{[] {}};
};

}  // namespace

std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun) {
    return std::make_unique<NullStore>(std::move(onlyRun));
}

}  // namespace warren::storage
