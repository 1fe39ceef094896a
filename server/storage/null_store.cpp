#include "server/runtime/secrets.hpp"
#include "server/storage/store.hpp"

namespace warren::storage {
namespace {

// NOLINTBEGIN(readability-named-parameter): nearly every argument is ignored.
class NullStore final : public Store, RoomRepository, RunRepository, ScoreRepository, PuzzleRepository {
public:
    explicit NullStore(std::optional<match::RunRecord> onlyRun) : onlyRun_{std::move(onlyRun)} {}

    [[nodiscard]] RoomRepository& rooms() override { return *this; }
    [[nodiscard]] RunRepository& runs() override { return *this; }
    [[nodiscard]] ScoreRepository& scores() override { return *this; }
    [[nodiscard]] PuzzleRepository& puzzles() override { return *this; }
    [[nodiscard]] CommitGate& gate() override { return gate_; }
    void prune(Date, Callback<std::optional<Duration>> done) override { done(std::optional<Duration>{}); }
    [[nodiscard]] bool keepsData() const override { return false; }

private:
    static Refusal nothingSaved() { return Refusal{Reason::NothingSaved}; }

    void claimNewCode(Callback<Claim> done) override {
        done(std::make_shared<const std::string>(randomCode(kRoomCodeLength)));
    }
    void load(const std::string&, Date, Callback<ClaimedRoom> done) override { done(ClaimedRoom{}); }
    void save(const std::string&, const match::RoomRecord&, Date) override {}
    void remove(const std::string&) override {}
    void expire(Date, Date, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void codeOfToken(const std::string&, Callback<std::string> done) override { done(std::string{}); }
    void latest(int, Callback<Listings> done) override { done(Listings{}); }

    void save(const std::string&, const SavedRun&, std::string) override {}
    void append(const std::string&, const match::Event&, match::GameTime) override {}
    void beginWith(const std::string&, std::vector<match::Event>) override {}
    void expire(Date, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void latest(Date, int, Callback<Listings> done) override { done(nothingSaved()); }
    void find(const std::string&, Callback<std::optional<SavedRun>> done) override {
        onlyRun_ ? done(std::optional{SavedRun{*onlyRun_, Date{}, Date{}}}) : done(nothingSaved());
    }

    void add(const GamePointer&, const Score&) override {}
    void rank(const GamePointer&, const Score&, Callback<match::Rank> done) override { done(nothingSaved()); }
    void top(const GamePointer&, int, Callback<std::vector<Score>> done) override { done(nothingSaved()); }

    void add(const std::string&, const GamePointer&) override {}
    void find(const std::string&, Callback<GamePointer> done) override { done(nothingSaved()); }
    [[nodiscard]] std::uint64_t seedFor(const std::string&) const override { return 0; }

    std::optional<match::RunRecord> onlyRun_;
    CommitGate gate_{[] {}};
};
// NOLINTEND(readability-named-parameter)

}  // namespace

std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun) {
    return std::make_unique<NullStore>(std::move(onlyRun));
}

}  // namespace warren::storage
