#include "client/bots/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace warren::client {
namespace {

using Matrix = std::vector<std::vector<double>>;

constexpr double kAverageRating = 1500;
/// Strengths are natural logarithms of odds.
constexpr double kPointsPerStrength = 400 / std::numbers::ln10;
/// Of a normal prior, which keeps an unbeaten player's rating finite.
constexpr double kPriorDeviation = 400 / kPointsPerStrength;
constexpr double kPriorVariance = kPriorDeviation * kPriorDeviation;
constexpr double kDeviationsIn95 = 1.96;

// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
void invert(Matrix& matrix) {
    for (std::size_t k = 0; k < matrix.size(); ++k) {
        const double pivot = std::exchange(matrix[k][k], 1);
        for (double& entry : matrix[k]) {
            entry /= pivot;
        }
        for (std::size_t i = 0; i < matrix.size(); ++i) {
            const double factor = i == k ? 0 : std::exchange(matrix[i][k], 0);
            for (std::size_t j = 0; j < matrix.size(); ++j) {
                matrix[i][j] -= factor * matrix[k][j];
            }
        }
    }
}

// One step of Newton's method. Returns its size, and the inverse of the curvature where it began.
double improve(std::vector<double>& strengths, const Matrix& wins, Matrix& covariance) {
    const std::size_t count = strengths.size();
    std::vector<double> slope(count);
    covariance.assign(count, std::vector<double>(count));
    for (std::size_t i = 0; i < count; ++i) {
        slope[i] = -strengths[i] / kPriorVariance;
        covariance[i][i] = 1 / kPriorVariance;
        for (std::size_t j = 0; j < count; ++j) {
            const double games = wins[i][j] + wins[j][i];
            const double chance = 1 / (1 + std::exp(strengths[j] - strengths[i]));
            slope[i] += wins[i][j] - (games * chance);
            covariance[i][i] += games * chance * (1 - chance);
            covariance[i][j] -= games * chance * (1 - chance);
        }
    }
    invert(covariance);
    std::vector<double> step(count);
    double size = 0;
    for (std::size_t i = 0; i < count; ++i) {
        step[i] = std::inner_product(slope.begin(), slope.end(), covariance[i].begin(), 0.0);
        size = std::max(size, std::abs(step[i]));
    }
    // A long step could overshoot.
    for (std::size_t i = 0; i < count; ++i) {
        strengths[i] += step[i] / std::max(size, 1.0);
    }
    return size;
}

}  // namespace

std::vector<Rating> Ratings::fit() const {
    constexpr int kMostSteps = 100;
    constexpr double kCloseEnough = 1e-6;
    std::vector<double> strengths(wins_.size());
    Matrix covariance;
    for (int step = 0; step < kMostSteps && improve(strengths, wins_, covariance) > kCloseEnough; ++step) {
    }
    std::vector<Rating> ratings;
    ratings.reserve(strengths.size());
    for (std::size_t i = 0; i < strengths.size(); ++i) {
        // Less the variance of the average, which games say nothing about.
        const double variance = covariance[i][i] - (kPriorVariance / static_cast<double>(strengths.size()));
        ratings.push_back({kAverageRating + (kPointsPerStrength * strengths[i]),
                           kDeviationsIn95 * kPointsPerStrength * std::sqrt(std::max(variance, 0.0))});
    }
    return ratings;
}

}  // namespace warren::client
