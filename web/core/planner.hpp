#pragma once

#include <memory>

#include "bridge.hpp"
#include "gpu/plan.hpp"

namespace welkin::web {

/// The state that goes with one view's resources in web/src/executor.ts.
class Planner {
 public:
  explicit Planner(std::shared_ptr<gpu::SharedState> shared) : shared_(std::move(shared)) {}

  [[nodiscard]] Planner sibling() const { return Planner(shared_); }
  [[nodiscard]] gpu::PlanState state() const { return {*shared_, view_, heavens_}; }
  [[nodiscard]] gpu::Scratch& scratch() { return scratch_; }

  /// Returns the commands of a plan that starts from `state()`. It can be dropped, until `commit`.
  [[nodiscard]] val propose(gpu::Plan plan);
  /// The latest commands have been recorded.
  void commit();
  void invalidate() { shared_->air = nullptr; }

 private:
  std::shared_ptr<gpu::SharedState> shared_;
  gpu::SolvedView view_;
  gpu::HeavensState heavens_;
  gpu::PlanState proposed_;
  gpu::Scratch scratch_;
};

}  // namespace welkin::web
