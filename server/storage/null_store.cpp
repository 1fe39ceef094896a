#include "server/runtime/secrets.hpp"
#include "server/storage/store.hpp"

namespace warren::storage {
namespace {

// NOLINTBEGIN(readability-named-parameter): nearly every argument is ignored.
class NullStore final : public Store,
                        RoomRepository,
                        RunRepository,
                        ScoreRepository,
                        PuzzleRepository,
                        PeopleRepository {
public:
    explicit NullStore(std::optional<match::RunRecord> onlyRun) : onlyRun_{std::move(onlyRun)} {}

    [[nodiscard]] RoomRepository& rooms() override { return *this; }
    [[nodiscard]] RunRepository& runs() override { return *this; }
    [[nodiscard]] ScoreRepository& scores() override { return *this; }
    [[nodiscard]] PuzzleRepository& puzzles() override { return *this; }
    [[nodiscard]] PeopleRepository& people() override { return *this; }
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
    void findToken(const std::string&, Callback<TokenHolder> done) override { done(TokenHolder{}); }
    void removeSoloGamesOf(const std::string&, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void saveWatcher(const std::string&, const std::string&, const players::Person&,
                     std::optional<Date>) override {}
    void removeWatcher(const std::string&) override {}
    void removeDroppedWatchers(const std::string&, const std::string&) override {}
    void latest(int, Callback<Listings> done) override { done(Listings{}); }

    void save(const std::string&, const SavedRun&, std::string) override {}
    void append(const std::string&, const match::Event&, match::GameTime) override {}
    void beginWith(const std::string&, std::vector<match::Event>) override {}
    void expire(Date, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void latest(Date, int, Callback<Listings> done) override { done(nothingSaved()); }
    void results(long long, Callback<std::vector<ResultRow>> done) override { done(nothingSaved()); }
    void find(const std::string&, Callback<std::optional<SavedRun>> done) override {
        onlyRun_ ? done(std::optional{SavedRun{*onlyRun_, Date{}, Date{}}}) : done(nothingSaved());
    }

    void add(const GamePointer&, const Score&) override {}
    void transfer(const std::string&, const std::string&, const std::string&) override {}
    void rank(const GamePointer&, const Score&, Callback<match::Rank> done) override { done(nothingSaved()); }
    void top(const GamePointer&, int, Callback<std::vector<Score>> done) override { done(nothingSaved()); }

    void add(const std::string&, const GamePointer&) override {}
    void find(const std::string&, Callback<GamePointer> done) override { done(nothingSaved()); }
    [[nodiscard]] std::uint64_t seedFor(const std::string&) const override { return 0; }

    [[nodiscard]] SavedPeople takeSaved() override { return {}; }
    [[nodiscard]] std::uint64_t nextGuestNumber() override { return ++lastGuest_; }
    Ticket save(const players::Account&) override { return 0; }
    Ticket remove(const players::Account&) override { return 0; }
    Ticket save(const players::Ban&) override { return 0; }
    Ticket remove(const players::Ban&) override { return 0; }
    Ticket add(const HintRecord&) override { return 0; }
    void namesLike(const std::string&, Callback<std::vector<std::string>> done) override {
        done(nothingSaved());
    }
    void forget(const std::string&, Callback<Forgotten> done) override { done(nothingSaved()); }

    std::uint64_t lastGuest_ = 0;
    std::optional<match::RunRecord> onlyRun_;
    CommitGate gate_{[] {}};
};
// NOLINTEND(readability-named-parameter)

}  // namespace

std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun) {
    return std::make_unique<NullStore>(std::move(onlyRun));
}

}  // namespace warren::storage
